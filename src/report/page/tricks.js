// A game of tricks: the hands around the table, and the calls and rounds so far.

const SHOWN_ROWS = 20;

/** @typedef {Step & {by: number}} Turn A card or a call. */

/**
 * @param {Tricks} tricks
 * @param {Scene} scene
 * @returns {Board}
 */
function tricksBoard(tricks, { game, steps, text, link }) {
  const { colours, deck } = tricks;
  const players = tricks.players.map(text);
  const turns = /** @type {Turn[]} */ (steps.filter((step) => step.by !== undefined));

  /**
   * A card is spelt as in the log, and so as in the rules' messages.
   * @param {number} card
   * @param {Record<string, unknown>} marks
   */
  function face(card, marks) {
    const [name, colour] = deck[card];
    const ink = colour === null ? "black" : colours[colour].ink;
    return html("span", { class: classes({ card: true, [ink]: true, ...marks }) }, text(name));
  }

  /**
   * The turns up to a step, in rows: rounds, or calls until the turn comes back to the left.
   * @param {Step} last
   */
  function rowsUpTo(last) {
    /** @type {Turn[][]} */
    const rows = [];
    for (const turn of turns.filter((turn) => turn.index <= last.index)) {
      const row = rows.at(-1) ?? [];
      const previous = row.at(-1);
      const goesOn = previous && (turn.round ? turn.round === previous.round : turn.phase === previous.phase && turn.by > previous.by);
      if (goesOn) row.push(turn);
      else rows.push([turn]);
    }
    return rows;
  }

  /**
   * The mover's hand is shown as it was before the move, which is when its cards were legal or not.
   * @param {Step} step
   * @param {number} seat
   * @param {number[]} held What the player holds after the step.
   */
  function hand(step, seat, held) {
    const { card: played, legal = [] } = step;
    if (step.by !== seat || played === undefined) return held.map((card) => face(card, {}));
    const putBack = step.void ? held : [...held, played].sort((a, b) => a - b);
    const cards = step.heldBefore?.[seat] ?? putBack;
    const laid = step.void ? -1 : cards.indexOf(played);
    return cards.map((card, place) => face(card, { legal: legal.includes(card), illegal: !legal.includes(card), laid: place === laid }));
  }

  /**
   * @param {Step} step
   * @param {number} place
   * @param {Turn[]} round
   */
  function seat(step, place, round) {
    const plays = round.filter((own) => own.card !== undefined);
    const play = plays.find((own) => own.by === place);
    const calls = round.filter((own) => own.by === place && own.card === undefined);
    const isOut = step.out?.includes(place);
    const roles = joined(", ", [
      isOut && "sits out",
      play && play === plays[0] && "leads",
      calls.length > 0 && `calls ${calls.map(made).join(", ")}`,
      winnerOf(round) === place && "★ wins",
      play?.void && "no effect",
      play?.counts !== undefined && `counts as ${text(colours[play.counts].name)}`,
    ]);
    const score = step.scores?.[place];
    const isFinal = game.part === null && step === steps.at(-1);
    const standing = joined(", ", [`won ${step.won[place]}`, score !== undefined && `${isFinal ? "score" : "score so far"} ${text(score)}`]);
    const who = html("div", { class: "who" },
      html("b", {}, players[place]), game.entrants && ` ${text(game.entrants[place])}`, " ", html("i", {}, roles), " ", html("span", { class: "faint standing" }, standing));
    const slot = play?.card === undefined
      ? html("span", { class: `card large ${isOut ? "absent" : "waiting"}` }, isOut && "out")
      : face(play.card, { large: true, void: play.void, broken: isBroken(play) });
    const faces = step.hands && hand(step, place, step.hands[place]);
    const cards = faces && html("div", { class: "hand" }, faces.length > 0 ? faces : html("span", { class: "faint" }, "no cards"));
    return html("div", { class: classes({ seat: true, current: step.by === place, out: isOut }) }, slot, html("div", {}, who, cards));
  }

  /** @param {Turn[]} row */
  const winnerOf = (row) => row.find((turn) => turn.winner !== undefined)?.winner;

  /** @param {Step} step */
  function showcase({ shown = [] }) {
    const entries = shown.map(([label, value]) => html("li", {}, html("span", { class: "faint" }, text(label)), " ", html("b", {}, text(value))));
    return entries.length > 0 && html("ul", { class: "shown", "aria-label": "On the table" }, entries);
  }

  /** @param {Turn | undefined} first The first turn of a row. */
  function titleOfRow(first) {
    if (first === undefined) return "Before the first move";
    return first.phase === undefined ? `Round ${first.round}` : capitalised(text(first.phase));
  }

  /** @param {Step} step */
  function draw(step) {
    const row = rowsUpTo(step).at(-1) ?? [];
    const round = row[0]?.round ? row : [];
    const led = round.at(-1)?.led;
    return html("div", { class: "felt" },
      html("h2", {}, titleOfRow(row[0]), led !== undefined && html("span", { class: "faint" }, ` · round colour ${text(colours[led].name)}`)),
      showcase(step),
      players.map((_, place) => seat(step, place, round)),
      step.legal && html("p", { class: "faint key" }, "Outlined cards were legal, and the dashed one was played."));
  }

  /** @param {Step} step */
  function made({ card, made }) {
    if (card !== undefined) return text(deck[card][0]);
    return made === undefined ? "" : text(made);
  }

  /** @param {Step} current */
  function history(current) {
    /** @param {Turn} turn */
    const entry = (turn) => {
      const move = turn.card === undefined ? html("span", { class: classes({ void: turn.void }) }, made(turn)) : face(turn.card, { void: turn.void });
      const isRandom = turn.mishap && !isBroken(turn);
      const shown = link(turn, move, isRandom && html("b", { class: "doubt", title: "a random move" }, "?"), isBroken(turn) && html("b", { class: "bad", title: turn.mishap ? "a fault" : "a violation" }, "!"));
      return turn === current ? html("mark", {}, shown) : shown;
    };
    /** @param {Turn[]} row */
    const cells = (row) => players.map((_, place) => {
      const own = row.filter((turn) => turn.by === place);
      if (own.length === 0) return row[0].round !== undefined && row[0].out?.includes(place) && html("span", { class: "faint" }, "out");
      const star = winnerOf(row) === place && html("span", { class: "star", title: "wins" }, "★");
      return [own.map((turn, index) => [index > 0 && ", ", entry(turn)]), star];
    });
    /** @param {Turn[]} row */
    const nameOfWinner = (row) => {
      const winner = winnerOf(row);
      return winner === undefined ? "" : players[winner] ?? "nobody";
    };
    /** @param {Turn[][]} rows */
    const part = (rows) => {
      const shown = rows.slice(-SHOWN_ROWS);
      const cut = shown.length < rows.length ? `, the last ${SHOWN_ROWS}` : "";
      if (!rows[0][0].round) return table(titleOfRow(rows[0][0]) + cut, players, shown.map(cells));
      const lines = shown.map((row) => [row[0].round, ...cells(row), nameOfWinner(row)]);
      return table(`Rounds so far${cut}`, ["", ...players, "Winner"], lines, "rounds");
    };
    return [...Map.groupBy(rowsUpTo(current), (row) => row[0].phase).values()].map(part);
  }

  /** @param {Step} step */
  const describe = (step) => (step.by === undefined ? "" : `${players[step.by]} ${step.card === undefined ? "calls" : "plays"} ${made(step)}`);
  return { draw, history, describe };
}
