// The card table: the seats around the baize, the round in its middle, and the person's hand.

import { button } from "./dom.js";

// A call that takes more values than this gets a list, and not a button for each.
const CALL_BUTTONS = 48;

/** @typedef {(move: ChosenMove, isLegal: boolean) => void} Attempt */

/** @type {(a: ChosenMove | null | undefined, b: ChosenMove | null | undefined) => boolean} */
export const isSameMove = (a, b) => Boolean(a) && JSON.stringify(a) === JSON.stringify(b);

/**
 * A suit has its sign, and any other colour a dot. The name is the one that logs and rules use.
 * @param {CardFace} face
 */
function cardParts({ name, rank, pip, colour }) {
  const sign = pip ?? (colour === undefined ? "★" : "●");
  const index = pip && rank === "T" ? "10" : rank;
  return [
    html("span", { class: classes({ index: true, long: index.length > 2 }), "aria-hidden": "true" }, index, html("small", {}, sign)),
    html("span", { class: "sign", "aria-hidden": "true" }, sign),
    html("span", { class: "code", "aria-hidden": "true" }, name),
  ];
}

/** @param {CardFace} face */
const spoken = ({ name, rank, colour }) => (colour === undefined ? name : `${name}: ${colour} ${rank}`);

/** @type {(face: CardFace, marks?: Record<string, unknown>) => string} */
const cardClasses = (face, marks) => classes({ face: true, [face.ink ?? "black"]: true, ...marks });

/** @type {(face: CardFace, marks?: Record<string, unknown>) => HTMLElement} */
const picture = (face, marks) => html("span", { class: cardClasses(face, marks), role: "img", "aria-label": spoken(face) }, cardParts(face));

/**
 * The last round in which anything was done, which lies on the table until the next begins.
 * @param {TricksSeen} tricks
 */
export function latestRound({ events, winners }) {
  const number = events.at(-1)?.round ?? 0;
  return { events: events.filter(({ round }) => round === number), isOver: number > 0 && number <= winners.length, winner: winners[number - 1] };
}

/**
 * From the person's last move on.
 * @param {TricksSeen} tricks
 */
export const sinceOwnMove = ({ events, person }) => events.slice(Math.max(0, events.findLastIndex(({ by }) => by === person)));

/** @type {(tricks: TricksSeen, seat: number) => number} */
export const roundsWon = ({ winners }, seat) => winners.filter((winner) => winner === seat).length;

/**
 * @param {TableSeen} seen
 * @param {TricksSeen} tricks
 * @param {boolean} isNew Whether the last move has just been made.
 */
export function cardTable({ about: { players }, mover }, tricks, isNew) {
  const round = latestRound(tricks);

  /** @type {(name: string, seat: number) => Child} */
  function place(name, seat) {
    // The person sits at the bottom, and play goes clockwise.
    const angle = Math.PI / 2 + (2 * Math.PI * (seat - tricks.person)) / players.length;
    const style = `--x: ${Math.cos(angle).toFixed(3)}; --y: ${Math.sin(angle).toFixed(3)}`;
    const own = round.events.filter(({ by }) => by === seat);
    const call = own.findLast(({ card }) => card === null);
    const play = own.findLast(({ card }) => card !== null);
    const isOut = tricks.sitting_out.includes(seat);
    const standing = joined(" · ", [isOut ? "sits out" : `won ${roundsWon(tricks, seat)}`, seat in tricks.totals && `score ${tricks.totals[seat]}`]);
    return [
      html("div", { class: classes({ chair: true, own: seat === tricks.person, moving: seat === mover, away: isOut }), style },
        html("b", {}, name, seat === tricks.person && " (you)"),
        html("span", {}, standing),
        seat === tricks.leader && html("span", { class: "leads" }, "leads"),
        call && html("q", {}, call.name)),
      play && html("div", { class: classes({ spot: true, arriving: isNew && play === tricks.events.at(-1) }), style },
        picture(tricks.deck[Number(play.card)], { winning: round.isOver && round.winner === seat, beaten: round.isOver && round.winner !== seat })),
    ];
  }

  const openHands = tricks.open_hands.filter(([, cards]) => cards.length > 0).map(([seat, cards]) =>
    html("div", { class: "open-hand" }, html("b", {}, seat === tricks.person ? "Your own hand" : `The open hand of ${players[seat]}`), html("div", { class: "fan" }, cards.map((card) => picture(tricks.deck[card])))));
  const middle = round.events.every(({ card }) => card === null) && html("span", { class: "motto" }, tricks.phase ?? (tricks.round > 0 && `round ${tricks.round}`));
  const ink = tricks.deck.find(({ colour }) => colour === tricks.round_colour)?.ink;
  const colour = tricks.round_colour !== null && html("span", { class: "round-colour" }, "round colour ", html("b", { class: ink }, tricks.round_colour));
  return [openHands, html("div", { class: classes({ baize: true, crowded: players.length > 6 }) }, middle, colour, players.map(place))];
}

/**
 * An illegal card can be tried too, and is then explained.
 * @param {TricksSeen} tricks
 * @param {string[]} players
 * @param {Attempt} attempt
 * @param {ChosenMove | undefined} hint
 */
export function cardChoices(tricks, players, attempt, hint) {
  const { deck, chooses_for: other, choices: { has_hands: hasHands, hand, unheld, calls } } = tricks;
  const gained = other === null ? sinceOwnMove(tricks).flatMap((event) => event.gained) : [];
  /** @param {CardChoice} choice */
  const card = ({ card, move, is_legal: isLegal }) => {
    const marks = { playable: isLegal, forbidden: move && !isLegal, hinted: isSameMove(move, hint), gained: gained.includes(card) };
    const attributes = {
      class: cardClasses(deck[card], marks),
      "data-choice": deck[card].name,
      "aria-label": spoken(deck[card]) + (marks.forbidden ? ", not allowed" : ""),
      "aria-disabled": String(!move),
    };
    return button(attributes, () => move && attempt(move, isLegal), cardParts(deck[card]));
  };
  /** @param {CardChoice[]} cards */
  const byColour = (cards) => html("div", { class: "palette" },
    [...Map.groupBy(cards, (choice) => deck[choice.card].colour).values()].map((own) => html("div", {}, own.map(card))));

  const whose = other === null ? "Your hand" : `The hand of ${players[other]}`;
  return [
    html("div", { class: classes({ borrowed: other !== null }), role: "group", "aria-label": hasHands ? whose : "The cards" },
      hasHands ? html("div", { class: "fan" }, hand.map(card)) : byColour(hand)),
    unheld.length > 0 && [html("p", { class: "faint" }, "These rules also let you play cards that you do not hold:"), byColour(unheld)],
    calls.length > 0 && html("div", { class: "calls", role: "group", "aria-label": "Calls" },
      [...Map.groupBy(calls, ({ form }) => form).values()].map((form) => callChoices(form, attempt, hint))),
  ];
}

/** @type {(calls: CallChoice[], attempt: Attempt, hint: ChosenMove | undefined) => Child} */
function callChoices(calls, attempt, hint) {
  if (calls.length <= CALL_BUTTONS) {
    return calls.map(({ name, move }) =>
      button({ class: classes({ playable: true, hinted: isSameMove(move, hint) }), "data-choice": name }, () => attempt(move, true), name));
  }
  const options = calls.map(({ name, move }) => html("option", { selected: isSameMove(move, hint) && "" }, name));
  const list = /** @type {HTMLSelectElement} */ (html("select", { "aria-label": "A call" }, options));
  return [list, button({ class: "playable", "data-choice": calls[0].name }, () => attempt(calls[list.selectedIndex].move, true), "Call")];
}

/**
 * All that the person has seen so far, with the latest first.
 * @param {TricksSeen} tricks
 * @param {string[]} players
 */
export function cardHistory({ events, winners, deck }, players) {
  /** @param {TableEvent} event */
  const entry = ({ by, card, name }) => html("span", {},
    html("span", { class: "faint" }, players[by]), " ", html("b", { class: card === null ? false : deck[card].ink }, name));
  const rounds = [...Map.groupBy(events, ({ round }) => round)].reverse().map(([round, own]) => {
    const winner = winners[round - 1];
    const outcome = winner !== undefined && `, won by ${winner === null ? "nobody" : players[winner]}`;
    return html("li", {}, html("div", {}, round === 0 ? "Calls" : `Round ${round}`, outcome), html("div", { class: "made" }, own.map(entry)),
      html("div", { class: "faint" }, own.flatMap(({ tidings }) => tidings).join(" ")));
  });
  return rounds.length > 0 && [html("h2", {}, "So far"), html("ol", { class: "so-far", tabindex: 0, "aria-label": "The moves so far" }, rounds)];
}
