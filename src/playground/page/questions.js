// "What did my edit change?" and "How does it play?". Each has a worker of its own.

import { diagnostic, trouble } from "./diagnostics.js";
import { button, byId, download, fieldById, withCode } from "./dom.js";
import { Engine, Stopped } from "./engine.js";
import { Replay } from "./replay.js";

const USUAL_COUNT = { quick: "10000", search: "100" };

/** @typedef {import("./diagnostics.js").Lead} Lead */

/**
 * @typedef {object} Inquiry
 * @property {(engine: Engine, work: Work, onNews: (news: News) => void) => Promise<Child>} answer
 * @property {(news: News) => Child} progress
 * @property {(news: News) => Child} whenStopped
 */

/** @param {import("./texts.js").TextPanes} texts */
export function connectQuestions(texts) {
  /** @type {Lead} */
  const lead = (label) => (texts.has(label.file) ? () => texts.select(label) : undefined);
  const players = fieldById("players");
  players.addEventListener("change", () => {
    fieldById("count").value = USUAL_COUNT[players.value === "search" ? "search" : "quick"];
  });
  return [new Question(byId("compare"), texts, lead, () => comparing(lead)), new Question(byId("simulate"), texts, lead, simulating)];
}

class Question {
  #engine = new Engine();
  #texts;
  #lead;
  #parts;
  /** @type {string | undefined} The rules that the outcome is about. */
  #askedOf;

  /**
   * @param {HTMLElement} element
   * @param {import("./texts.js").TextPanes} texts
   * @param {Lead} lead
   * @param {() => Inquiry} inquiry
   */
  constructor(element, texts, lead, inquiry) {
    /** @param {string} name */
    const part = (name) => /** @type {HTMLElement} */ (element.querySelector(`.${name}`));
    this.#parts = { element, go: part("go"), stop: part("stop"), progress: part("progress"), outcome: part("outcome") };
    this.#texts = texts;
    this.#lead = lead;
    this.#parts.go.addEventListener("click", () => this.#ask(inquiry()));
    this.#parts.stop.addEventListener("click", () => this.#engine.stop());
  }

  /** For other work than before. */
  clear() {
    this.#askedOf = undefined;
    this.#engine.stop();
    fill(this.#parts.outcome);
    this.noteEdit();
  }

  noteEdit() {
    if (this.#parts.go.hidden) return;
    const isStale = this.#askedOf !== undefined && this.#askedOf !== this.#texts.work.rules.text;
    fill(this.#parts.progress, isStale && html("span", { class: "doubt" }, "The rules have been edited since. Ask again to see what is true of them now."));
  }

  /** @param {Inquiry} inquiry */
  async #ask({ answer, progress, whenStopped }) {
    const { work } = this.#texts;
    /** @type {News} */
    let latest = {};
    /** @param {News} news */
    const hear = (news) => {
      latest = news;
      fill(this.#parts.progress, progress(news));
    };
    this.#askedOf = work.rules.text;
    this.#setRunning(true);
    fill(this.#parts.outcome);
    hear(latest);
    const outcome = await answer(this.#engine, work, hear)
      .catch((error) => (error instanceof Stopped ? whenStopped(latest) : trouble(error, this.#lead)));
    if (this.#askedOf !== undefined) fill(this.#parts.outcome, outcome);
    // A search may have taken much memory, which only its end gives back.
    this.#engine.stop();
    this.#setRunning(false);
    this.noteEdit();
  }

  /** @param {boolean} isRunning */
  #setRunning(isRunning) {
    const { element, go, stop } = this.#parts;
    const hadFocus = document.activeElement === (isRunning ? go : stop);
    go.hidden = isRunning;
    stop.hidden = !isRunning;
    element.setAttribute("aria-busy", String(isRunning));
    if (hadFocus) (isRunning ? stop : go).focus({ preventScroll: true });
  }
}

/** @type {(lead: Lead) => Inquiry} */
function comparing(lead) {
  /** @param {News} news */
  const known = ({ ruled_out: moves }) => (moves === undefined ? "" : ` No game of up to ${counted(moves, "move")} tells them apart.`);
  return {
    answer: async (engine, work, onNews) => comparison(await engine.ask("compare", { work }, onNews), lead),
    progress: (news) => [html("progress", {}), " Searching.", known(news)],
    whenStopped: (news) => html("p", { class: "verdict doubt" }, "undecided: you stopped the search.", known(news)),
  };
}

/** @type {(comparison: Comparison, lead: Lead) => Child} */
function comparison({ result, verdict, game }, lead) {
  const sentence = html("p", { class: classes({ verdict: true, good: result === "none", doubt: result === "undecided" }) }, withCode(verdict));
  if (!game) return sentence;

  const replay = new Replay({ showsViolations: true });
  const sides = game.sides.filter(({ board }) => board);
  const tabs = sides.map(({ title }, place) => button({}, () => choose(place), `Judged by ${title}`));
  /** @param {number} chosen */
  function choose(chosen) {
    tabs.forEach((tab, place) => tab.setAttribute("aria-pressed", String(place === chosen)));
    replay.show(sides[chosen]?.board ?? null);
  }
  choose(sides.length - 1);
  return [
    sentence,
    html("ul", {}, game.reasons.map(({ message }) => html("li", {}, withCode(message)))),
    html("p", { class: "row" }, tabs, button({ class: "plain" }, () => download("difference.ron", game.log), "Save as a log")),
    replay.element,
    html("h2", {}, "Why"),
    game.reasons.map((reason) => diagnostic(reason, lead)),
  ];
}

/** @returns {Inquiry} */
function simulating() {
  const count = Number(fieldById("count").value);
  const trials = { count, players: fieldById("players").value, has_both_sides: fieldById("both-sides").checked };
  return {
    answer: async (engine, work, onNews) => statistics(await engine.ask("simulate", { work, trials }, onNews)),
    progress: ({ played = 0, practice }) => (practice
      ? [gamesSoFar(practice.played, practice.of), ` of practice in ${practice.rules}`]
      : gamesSoFar(played, count)),
    whenStopped: ({ page }) => (page ? statistics(page) : html("p", { class: "verdict doubt" }, "You stopped it before the first game had ended.")),
  };
}

/** @type {(played: number, all: number) => Child} */
function gamesSoFar(played, all) {
  return [html("progress", { max: all, value: played }), ` ${played.toLocaleString("en")} of ${counted(all, "game")}`];
}

/**
 * The page of `simulate --html`, whose template has escaped all that users wrote. A shadow root keeps
 * its styles to itself.
 * @param {string} page
 */
function statistics(page) {
  const host = html("div", { class: "statistics" });
  const parts = new DOMParser().parseFromString(page, "text/html").querySelectorAll("style, main");
  host.attachShadow({ mode: "open" }).append(...parts, html("style", {}, "main { padding: 0 }"));
  return host;
}
