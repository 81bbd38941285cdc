// What the person sees while they play, and the keys that they play with.

import { About } from "./about.js";
import { cardChoices, cardTable, latestRound, sinceOwnMove } from "./cards.js";
import { diagnostic } from "./diagnostics.js";
import { button, byId, download, fieldById, setUsable, withCode } from "./dom.js";
import { Dropping } from "./dropping.js";
import { Replay } from "./replay.js";

/**
 * @typedef {object} Actions
 * @property {import("./cards.js").Attempt} attempt
 * @property {() => void} nextDeal
 * @property {() => void} hint
 * @property {() => void} undo
 * @property {() => void} newGame
 * @property {() => void} saveRules
 */

/** @param {TableSeen} seen */
export const isOwnTurn = ({ mover, tricks }) => mover === (tricks?.person ?? 0);

export class TableScreen {
  #actions;
  #lead;
  /** @type {Dropping | undefined} */
  #dropping;
  #movesShown = 0;
  #about = new About(() => this.takeFocus());
  /** @type {Replay | undefined} */
  #replay;

  /**
   * @param {Actions} actions
   * @param {import("./diagnostics.js").Lead} lead
   */
  constructor(actions, lead) {
    this.#actions = actions;
    this.#lead = lead;
    byId("hint").addEventListener("click", actions.hint);
    byId("undo").addEventListener("click", actions.undo);
    byId("new-game").addEventListener("click", actions.newGame);
    addEventListener("keydown", (event) => this.#hearKey(event));
  }

  /** Wherever the next move is made, also if the table has yet to show that. */
  takeFocus() {
    if (!this.#about.coversTheTable()) byId("game").focus({ preventScroll: true });
    if (document.activeElement === byId("game")) refocus(undefined);
  }

  /** @type {(sitting: Sitting, mayUndo: boolean) => void} */
  awaitTable({ seed }, mayUndo) {
    this.#replay = undefined;
    byId("game").setAttribute("aria-busy", "true");
    if (document.activeElement !== byId("seed")) fieldById("seed").value = String(seed);
    setUsable(byId("undo"), mayUndo);
    fill(byId("objections"));
    fill(byId("finished"));
  }

  /**
   * @param {TableSeen} seen
   * @param {Sitting} sitting
   * @param {string} aside Words on the sitting itself.
   * @param {Answers["choose"]} [hint]
   */
  show(seen, sitting, aside, hint) {
    const { tricks, well, about } = seen;
    const focused = document.activeElement;
    const choice = focused?.getAttribute("data-choice");
    if (tricks) {
      this.#dropping = undefined;
      fill(byId("table"), cardTable(seen, tricks, sitting.moves.length === this.#movesShown + 1));
      fill(byId("choices"), seen.mover === null ? this.#whatNext(seen) : cardChoices(tricks, about.players, this.#actions.attempt, hint?.move));
    } else if (well) {
      this.#dropping = new Dropping(well, this.#actions.attempt, hint?.move);
      fill(byId("table"), this.#dropping.board);
      fill(byId("choices"), this.#dropping.buttons || this.#whatNext(seen));
    }
    this.#movesShown = sitting.moves.length;
    byId("table").prepend(facts(seen));
    fill(byId("status"), hint && [html("span", { class: "advice" }, withCode(hint.hint)), " "], status(seen), " ", html("span", { class: "faint" }, aside));
    byId("game").classList.remove("failed");
    this.#about.show(seen, sitting);
    showSeats(about.players, tricks?.person ?? 0);
    setUsable(byId("hint"), isOwnTurn(seen));
    byId("game").setAttribute("aria-busy", String(seen.mover !== null && !isOwnTurn(seen)));
    if (focused === document.body || focused === byId("game") || !focused?.isConnected) refocus(choice);
  }

  /** @type {(objections: Diagnostic[], seen: TableSeen) => void} */
  object(objections, seen) {
    fill(byId("objections"), objections.map((own) => objection(own, seen, this.#lead)));
    this.#refuse(objections[0], seen);
  }

  /**
   * The gist of it, right above the hand.
   * @type {(objection: Diagnostic, seen: TableSeen) => void}
   */
  #refuse({ message, labels: [, cause] }, seen) {
    const because = cause && ` (${cause.step ? whenOf(cause.step, seen) : ""}${cause.words})`;
    fill(byId("status"), html("span", { class: "bad refusal" }, html("b", {}, "Not allowed: "), withCode(message), because, "."));
    byId("choices").scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Child} reason
   * @param {TableSeen | undefined} seen Nothing, if there is no table to show.
   * @param {Diagnostic} [refusal]
   */
  fail(reason, seen, refusal) {
    byId("game").setAttribute("aria-busy", "false");
    byId("game").classList.toggle("failed", !seen);
    if (!seen) {
      for (const id of ["table", "choices", "about"]) fill(byId(id));
      fill(byId("status"), "The game cannot go on.");
    }
    fill(byId("objections"), reason);
    if (refusal && seen) this.#refuse(refusal, seen);
  }

  /** @param {TableSeen} seen */
  #whatNext({ about, finish }) {
    if (!finish) return html("div", { class: "calls" }, button({ id: "next-deal", class: "playable primary" }, this.#actions.nextDeal, "Next deal"));
    const openReplay = () => {
      const replay = (this.#replay = new Replay({ showsViolations: true }));
      replay.show(finish.board, "start");
      fill(byId("finished"), html("h2", {}, "The replay"), replay.element);
      byId("finished").scrollIntoView();
      replay.takeFocus();
    };
    return html("div", { class: "calls" },
      finish.board && button({ id: "open-replay", class: "playable" }, openReplay, "Watch the replay"),
      button({ id: "save-game" }, () => download(`${about.name}.ron`, finish.log), "Save as a log"),
      finish.needs_its_rules && button({ id: "save-its-rules", title: "A saved log needs them beside it" }, this.#actions.saveRules, "Save its rules too"),
      button({ class: "primary" }, this.#actions.newGame, "Play again"));
  }

  /** @param {KeyboardEvent} event */
  #hearKey(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const isElsewhere = target.closest("input, select, dialog, #finished") !== null;
    if (byId("play").hidden || isElsewhere || event.altKey || event.ctrlKey || event.metaKey) return;
    const well = this.#dropping;
    /** @param {number} step */
    const sideways = (step) => {
      if (this.#replay) this.#replay.step(step);
      else if (well?.buttons) well.shift(step);
      else moveFocus(step);
    };
    /** @type {Record<string, (() => void) | false | undefined>} */
    const keys = {
      h: this.#actions.hint,
      // A key that is held down would take back whole games.
      u: !event.repeat && this.#actions.undo,
      arrowleft: () => sideways(-1),
      arrowright: () => sideways(1),
      c: well && (() => well.hold()),
      arrowup: well && (() => well.turn()),
      arrowdown: well && (() => well.drop()),
      enter: well && target === well.board && (() => well.drop()),
    };
    const act = keys[event.key.toLowerCase()];
    if (!act) return;
    event.preventDefault();
    act();
  }
}

/** @param {TableSeen} seen */
function facts({ deal, givens, tricks, well }) {
  const all = [...(deal === null ? [] : [["deal", String(deal)]]), ...givens, ...(tricks ?? well)?.shown ?? []];
  return html("ul", { class: "facts", "aria-label": "On the table" }, all.map(([label, value]) => html("li", {}, html("span", { class: "faint" }, label), " ", html("b", {}, value))));
}

/** @param {TableSeen} seen */
function status(seen) {
  const { about: { players }, mover, ending, finish, tricks, well } = seen;
  const news = tricks ? newsOf(tricks, players) : [];
  if (mover === null) return [news.at(-1), " ", withCode(ending), " ", html("b", {}, finish?.result)];
  if (!tricks) return html("b", {}, `Figure ${well?.figure} has come.`);
  const watching = tricks.chosen_by !== null && `${players[tricks.chosen_by]} chooses your cards, so you only watch.`;
  if (!isOwnTurn(seen)) return [joined(" ", [...news, watching]), " ", html("span", { class: "faint" }, `${players[mover]} is thinking…`)];

  const { chooses_for: other, leader, person, task, choices: { call_of_a_card: call } } = tricks;
  const leads = tricks.phase === null && leader === (other ?? person) && !tricks.events.some(({ round, card }) => round === tricks.round && card !== null);
  const turn = other === null ? `Your turn${leads ? " to lead" : ""}.` : `You ${leads ? "lead" : "play"} for ${players[other]}.`;
  return [joined(" ", news), " ", html("b", {}, turn, call !== null && ` Choose a card for “${call}”.`), " ", task && withCode(task)];
}

/**
 * The last move and what came of it, and all that has happened to the person's hand since their own.
 * @type {(tricks: TricksSeen, players: string[]) => string[]}
 */
function newsOf(tricks, players) {
  const { isOver, winner } = latestRound(tricks);
  const last = tricks.events.at(-1);
  const words = last && last.tidings.length === 0 && !isOver ? [`${last.words}.`] : [];
  const won = isOver ? [`${winner === null ? "Nobody" : players[winner]} wins the round.`] : [];
  return [...words, ...won, ...sinceOwnMove(tricks).flatMap(({ tidings }) => tidings)];
}

/**
 * The person has seen no log, so its lines give way to the words of the causes.
 * @type {(objection: Diagnostic, seen: TableSeen, lead: import("./diagnostics.js").Lead) => HTMLElement}
 */
function objection({ labels, ...rest }, seen, lead) {
  const article = diagnostic({ ...rest, labels: [] }, lead);
  const causes = labels.slice(1).map(({ words, step }) => html("li", {}, step && whenOf(step, seen), words));
  if (causes.length > 0) article.firstElementChild?.after(html("h4", {}, "Because of"), html("ul", {}, causes));
  return article;
}

/**
 * "round 2: ", for a cause in this deal. The words of one in an earlier deal name that themselves.
 * @type {(step: StepName, seen: TableSeen) => string}
 */
function whenOf({ deal, move, call }, seen) {
  const number = move ?? call;
  if (number === null || deal !== seen.deal || !seen.tricks) return "";
  const { round } = seen.tricks.events.filter(({ card }) => (card === null) === (move === null))[number - 1];
  return round === 0 ? `call ${call}: ` : `round ${round}: `;
}

/** @type {(players: string[], own: number) => void} */
function showSeats(players, own) {
  const seats = /** @type {HTMLSelectElement} */ (byId("seat"));
  byId("seat-label").hidden = players.length === 0;
  // Filling it anew would close it under the pointer.
  if ([...seats.options].map(({ text }) => text).join() !== players.join()) {
    fill(seats, players.map((name, seat) => html("option", { value: seat }, name)));
  }
  seats.selectedIndex = own;
}

const allChoices = () => /** @type {HTMLElement[]} */ ([...byId("choices").querySelectorAll("button")]);

/** @param {number} step */
function moveFocus(step) {
  const choices = allChoices();
  const place = choices.findIndex((choice) => choice === document.activeElement);
  choices.at(place < 0 ? 0 : (place + step) % choices.length)?.focus();
}

/**
 * Drawing the table anew drops the focus, which a player at the keyboard needs back.
 * @param {string | null | undefined} name That of the choice that had it.
 */
function refocus(name) {
  const choices = allChoices();
  const same = choices.find((choice) => choice.dataset.choice === name);
  const well = /** @type {HTMLElement | null} */ (byId("table").querySelector(".shaft"));
  const first = choices.find((choice) => choice.matches(".playable"));
  const hinted = choices.find((choice) => choice.matches(".hinted"));
  (hinted ?? (well && byId("choices").querySelector("[data-choice]") ? same ?? well : first))?.focus({ preventScroll: true });
}
