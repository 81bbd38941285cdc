// The report, which follows each edit, and the game that it is about.

import { diagnostic, trouble } from "./diagnostics.js";
import { button, byId, withCode } from "./dom.js";
import { Stopped } from "./engine.js";
import { Replay } from "./replay.js";

const LISTED_MARKS = 10;

export class Report {
  #engine;
  #texts;
  #offerRules;
  #onCheck;
  #replay = new Replay({ showsViolations: false });
  /** @type {number | undefined} The place in the log of the game on the board. */
  #game;

  /**
   * @param {import("./engine.js").Engine} engine
   * @param {import("./texts.js").TextPanes} texts
   * @param {(name: string) => Child} offerRules A way to open the rules that a log names.
   * @param {(check: Check) => void} onCheck
   */
  constructor(engine, texts, offerRules, onCheck) {
    this.#onCheck = onCheck;
    this.#engine = engine;
    this.#texts = texts;
    this.#offerRules = offerRules;
  }

  /** For other work than before. */
  startAfresh() {
    this.#game = undefined;
    this.#replay.forgetStep();
    return this.refresh();
  }

  async refresh() {
    const { work } = this.#texts;
    const isLatest = () => work === this.#texts.work;
    byId("report").setAttribute("aria-busy", "true");
    try {
      await this.#engine.makeRoom();
      if (!isLatest()) return;
      const check = await this.#engine.ask("check", { work });
      if (!isLatest()) return;
      this.#texts.mark(check);
      this.#onCheck(check);
      fill(byId("report"), this.#ofCheck(check));
      const games = check.log?.games ?? [];
      await this.#showGame((games.find(({ place }) => place === this.#game) ?? games[0])?.place);
    } catch (error) {
      if (error instanceof Stopped || !isLatest()) return;
      fill(byId("report"), trouble(error, this.#lead()));
      fill(byId("replay"));
    }
    if (isLatest()) byId("report").setAttribute("aria-busy", "false");
  }

  /** @param {number | undefined} game */
  async #showGame(game) {
    const { work } = this.#texts;
    // A mistake that is soon mended must not lose the place in a file of many games.
    this.#game = game ?? this.#game;
    try {
      const data = game === undefined ? null : await this.#engine.ask("replay", { work, game });
      if (work !== this.#texts.work) return;
      this.#replay.show(data);
      if (!this.#replay.element.isConnected) fill(byId("replay"), this.#replay.element);
    } catch (error) {
      if (!(error instanceof Stopped) && work === this.#texts.work) fill(byId("replay"), trouble(error, this.#lead()));
    }
  }

  /**
   * A label leads to its place in an editor, and to its move on the board.
   * @param {number} [game]
   * @returns {import("./diagnostics.js").Lead}
   */
  #lead(game) {
    return (label) => {
      if (!this.#texts.has(label.file)) return undefined;
      return async () => {
        this.#texts.select(label);
        if (game !== undefined && game !== this.#game) await this.#showGame(game);
        if (label.step) this.#replay.goTo(label.step);
      };
    };
  }

  /** @param {Check} check */
  #ofCheck({ mistakes, log, marks }) {
    if (mistakes) {
      const title = html("h2", { id: "totals", class: "bad" }, `The rules have ${counted(mistakes.length, "mistake")}`);
      return [title, mistakes.map((mistake) => diagnostic(mistake, this.#lead()))];
    }
    const noLog = [html("h2", { id: "totals" }, "The rules have no mistakes"), html("p", { class: "faint" }, "Type, paste or open a log to have it checked.")];
    return [log ? this.#ofLog(log) : noLog, this.#ofMarks(marks.filter(({ severity }) => severity !== "hint"))];
  }

  /** @param {LogReport} log */
  #ofLog({ totals, passed, games, unreported, meant_for: meantFor }) {
    return [
      html("h2", { id: "totals", class: passed ? "good" : "bad" }, totals),
      meantFor !== null && html("p", { class: "notice" },
        "This log has a game of ", html("code", {}, meantFor), ", and the rules in the editor have judged it. ", this.#offerRules(meantFor)),
      games.map((game) => this.#ofGame(game)),
      unreported > 0 && html("p", { class: "faint" }, `${counted(unreported, "more game")} not shown. Those that fail or have a warning come first.`),
    ];
  }

  /** @param {GameReport} game */
  #ofGame({ place, title, status, reports, remainder, ending }) {
    const showOnBoard = async () => {
      this.#replay.forgetStep();
      await this.#showGame(place);
      byId("replay").scrollIntoView({ block: "nearest" });
    };
    return html("section", { class: "game" },
      title !== null && html("h2", {}, button({ class: "plain" }, showOnBoard, capitalised(title)), html("span", { class: "faint" }, ` ${status}`)),
      reports.map((report) => diagnostic(report, this.#lead(place))),
      remainder !== null && html("p", { class: "bad" }, remainder),
      html("p", { class: "faint lines" }, ending));
  }

  /** @param {Mark[]} marks Warnings in the rule file, and its examples that fail. */
  #ofMarks(marks) {
    /** @param {Mark} mark */
    const item = ({ range, message }) => html("li", {},
      button({ class: "plain" }, () => this.#texts.select({ file: this.#texts.work.rules.name, range }), `line ${range.from.line + 1}`),
      ": ", withCode(message.split("\n")[0]));
    return marks.length > 0 && html("div", { id: "remarks", class: "notice" },
      html("b", {}, "In the rule file and its examples"),
      html("ul", {}, marks.slice(0, LISTED_MARKS).map(item)),
      marks.length > LISTED_MARKS && `And ${marks.length - LISTED_MARKS} more, which the editor marks.`);
  }
}
