// The computer's players at the table. They can play at once, and learn the rules properly meanwhile.

import { button, byId, withCode } from "./dom.js";
import { Engine, Stopped } from "./engine.js";
import { remember, visit } from "./visit.js";

/** @type {Contestants} */
const BEGINNERS = { player: "search", practice: 500 };
/** @type {Contestants} As in `referee try`. */
const PRACTISED = { player: "search" };

export class Opponents {
  /** Who they are now. */
  contestants = BEGINNERS;
  #engine = new Engine();
  /** @type {object | undefined} The rules that they are learning, or have learnt. */
  #work;
  #progress = /** @type {HTMLProgressElement} */ (html("progress", { "aria-label": "Practice" }));
  #afterAChoice;

  /** @param {() => void} afterAChoice */
  constructor(afterAChoice) {
    this.#afterAChoice = afterAChoice;
  }

  /** @param {object | undefined} work Nothing, where there are no opponents. */
  seatAt(work) {
    if (JSON.stringify(work) === JSON.stringify(this.#work)) return;
    this.#work = work;
    this.#begin();
  }

  async #begin() {
    const work = this.#work;
    this.#engine.stop();
    this.contestants = BEGINNERS;
    if (!work) return fill(byId("opponents"));
    if (visit().isPracticeStopped) return this.#say("as a beginner. ", this.#switch(false, "Let it learn"));
    this.#progress.value = 0;
    this.#say("still learning ", this.#progress, " ", this.#switch(true, "Stop"));
    try {
      await this.#engine.ask("practise", { work, contestants: PRACTISED, run: 0 }, ({ practised = 0 }) => {
        this.#progress.value = practised;
      });
      if (work !== this.#work) return undefined;
      this.contestants = PRACTISED;
      return this.#say("which has learnt these rules.");
    } catch (error) {
      return error instanceof Stopped ? undefined : this.#say("as a beginner: its practice has failed.");
    }
  }

  /** @type {(isPracticeStopped: boolean, words: string) => HTMLElement} */
  #switch(isPracticeStopped, words) {
    return button({ class: "plain" }, () => {
      remember({ isPracticeStopped });
      this.#begin();
      this.#afterAChoice();
    }, words);
  }

  /** @param {Children} how */
  #say(...how) {
    fill(byId("opponents"), withCode("Opponent: `search`, "), how);
  }
}
