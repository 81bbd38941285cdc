// What the person sees while they play, and the keys that they play with.

import { cardChoices, cardHistory, cardTable, latestRound } from "./cards.js";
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
  #rulesFold = html("details", { class: "rules-in-words" });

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

  /** @param {Sitting} sitting */
  awaitTable({ seed, moves }) {
    byId("game").setAttribute("aria-busy", "true");
    if (document.activeElement !== byId("seed")) fieldById("seed").value = String(seed);
    setUsable(byId("undo"), moves.some(({ isOwn }) => isOwn));
    fill(byId("objections"));
    fill(byId("finished"));
  }

  /**
   * @param {TableSeen} seen
   * @param {Sitting} sitting
   * @param {Answers["choose"]} [hint]
   */
  show(seen, sitting, hint) {
    const { tricks, well, about } = seen;
    const focused = document.activeElement;
    const choice = focused?.getAttribute("data-choice");
    if (tricks) {
      this.#dropping = undefined;
      fill(byId("table"), cardTable(seen, tricks, sitting.moves.length === this.#movesShown + 1));
      fill(byId("choices"), seen.mover === null ? this.#whatNext(seen) : cardChoices(tricks, this.#actions.attempt, hint?.move));
    } else if (well) {
      this.#dropping = new Dropping(well, this.#actions.attempt, hint?.move);
      fill(byId("table"), this.#dropping.board);
      fill(byId("choices"), this.#dropping.buttons || this.#whatNext(seen));
    }
    this.#movesShown = sitting.moves.length;
    byId("table").prepend(facts(seen));
    fill(byId("status"), status(seen), hint && [" ", html("span", { class: "advice" }, withCode(hint.hint))]);
    this.#showBeside(seen);
    showSeats(about.players, tricks?.person ?? 0);
    setUsable(byId("hint"), isOwnTurn(seen));
    byId("game").setAttribute("aria-busy", String(seen.mover !== null && !isOwnTurn(seen)));
    if (focused === document.body || !focused?.isConnected) refocus(choice);
  }

  /** @type {(objections: Diagnostic[], seen: TableSeen) => void} */
  object(objections, seen) {
    fill(byId("objections"), objections.map((own) => objection(own, seen, this.#lead)));
    byId("objections").scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Child} reason
   * @param {boolean} hasNoTable
   */
  fail(reason, hasNoTable) {
    byId("game").setAttribute("aria-busy", "false");
    if (hasNoTable) {
      for (const id of ["table", "choices", "beside"]) fill(byId(id));
      fill(byId("status"), "The game cannot go on.");
    }
    fill(byId("objections"), reason);
  }

  /** @param {TableSeen} seen */
  #whatNext({ about, finish }) {
    if (!finish) return html("div", { class: "calls" }, button({ id: "next-deal", class: "playable primary" }, this.#actions.nextDeal, "Next deal"));
    const openReplay = () => {
      const replay = new Replay({ showsViolations: true });
      replay.show(finish.board, "start");
      fill(byId("finished"), html("h2", {}, "The replay"), replay.element);
      byId("finished").scrollIntoView();
    };
    return html("div", { class: "calls" },
      finish.board && button({ id: "open-replay", class: "playable" }, openReplay, "Watch the replay"),
      button({ id: "save-game" }, () => download(`${about.name}.ron`, finish.log), "Save as a log"),
      finish.needs_its_rules && button({ id: "save-its-rules", title: "A saved log needs them beside it" }, this.#actions.saveRules, "Save its rules too"),
      button({ class: "primary" }, this.#actions.newGame, "Play again"));
  }

  /** @param {TableSeen} seen */
  #showBeside({ about, tricks }) {
    const [summary, ...more] = about.docs.flatMap((doc) => doc.split("\n\n"));
    fill(this.#rulesFold, html("summary", {}, "The rules in words"),
      more.map((paragraph) => html("p", {}, withCode(paragraph))),
      html("ul", {}, about.rules.map((rule) => html("li", {}, withCode(rule)))),
      html("ul", { class: "settings" }, about.settings.map(([name, value]) => html("li", {}, html("code", {}, name), ` is ${value}`))));
    fill(byId("beside"),
      html("h2", {}, about.name),
      summary && html("p", {}, withCode(summary)),
      html("p", {}, html("b", {}, about.goal)),
      this.#rulesFold,
      tricks && cardHistory(tricks, about.players));
  }

  /** @param {KeyboardEvent} event */
  #hearKey(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const isElsewhere = target.closest("input, select, dialog, #finished, #beside") !== null;
    if (byId("play").hidden || isElsewhere || event.altKey || event.ctrlKey || event.metaKey) return;
    const well = this.#dropping;
    /** @type {Record<string, (() => void) | false | undefined>} */
    const keys = {
      h: this.#actions.hint,
      u: this.#actions.undo,
      arrowleft: () => (well ? well.shift(-1) : moveFocus(-1)),
      arrowright: () => (well ? well.shift(1) : moveFocus(1)),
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
  const shown = (tricks ?? well)?.shown ?? [];
  const given = givens === "" ? [] : givens.split("; ").map((entry) => entry.split(": "));
  const unshown = given.filter(([label]) => shown.every(([own]) => own !== label));
  const all = [...(deal === null ? [] : [["deal", String(deal)]]), ...unshown, ...shown];
  return html("ul", { class: "facts", "aria-label": "On the table" }, all.map(([label, value]) => html("li", {}, html("span", { class: "faint" }, label), " ", html("b", {}, value))));
}

/** @param {TableSeen} seen */
function status(seen) {
  const { about: { players }, mover, ending, finish, tricks, well } = seen;
  if (mover === null) return html("b", {}, joined(" ", [ending, finish?.result]));
  if (!tricks) return html("b", {}, `Figure ${well?.figure} has come.`);
  const round = latestRound(tricks);
  const last = tricks.events.at(-1);
  const winner = round.isOver && `${round.winner === null ? "Nobody" : players[round.winner]} wins the round.`;
  const news = joined(" ", [last && `${last.words}.`, winner]);
  const call = tricks.choices.call_of_a_card;
  const turn = tricks.chooses_for === null ? "Your turn." : `You play for ${players[tricks.chooses_for]}.`;
  const prompt = call === null ? turn : `${turn} Choose a card for “${call}”.`;
  return [news, " ", isOwnTurn(seen) ? html("b", {}, prompt) : html("span", { class: "faint" }, `${players[mover]} is thinking…`)];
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
  (hinted ?? (well ? same ?? well : first))?.focus({ preventScroll: true });
}
