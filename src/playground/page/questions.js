// A question about the rules: it is asked in workers of its own, can be stopped, and its answer is kept.

import { trouble } from "./diagnostics.js";
import { byId } from "./dom.js";
import { Engine, Stopped } from "./engine.js";
import { Shelf } from "./shelf.js";
import { remember, visit } from "./visit.js";

const KEPT_ANSWERS = 10;
const WORKERS = Math.min(navigator.hardwareConcurrency || 1, 4);

/** @typedef {import("./diagnostics.js").Lead} Lead */

/**
 * @template Answer
 * @typedef {object} Inquiry
 * @property {(engines: Engine[], work: Work, onNews: (news: News) => void) => Promise<Answer>} answer
 * @property {(news: News) => Child} progress
 * @property {(news: News) => Answer | undefined} whenStopped
 * @property {(answer: Answer, lead: Lead) => Child} draw
 */

/** @template Answer */
export class Question {
  #engines = Array.from({ length: WORKERS }, () => new Engine());
  #name;
  #texts;
  #inquiry;
  #parts;
  /** @type {Shelf<{about: string, answer: Answer}>} */
  #answers;
  /** @type {string | undefined} What the answer on the screen is about. */
  #shown;
  /** Counts the times that other work has been opened. */
  #openings = 0;

  /**
   * @param {"compare" | "simulate"} name
   * @param {import("./texts.js").TextPanes} texts
   * @param {Inquiry<Answer>} inquiry
   */
  constructor(name, texts, inquiry) {
    const element = byId(name);
    /** @param {string} kind */
    const part = (kind) => /** @type {HTMLElement} */ (element.querySelector(`.${kind}`));
    this.#parts = { element, go: part("go"), stop: part("stop"), progress: part("progress"), outcome: part("outcome") };
    this.#name = name;
    this.#texts = texts;
    this.#inquiry = inquiry;
    this.#answers = new Shelf(name, (kept) => kept, KEPT_ANSWERS);
    element.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!this.#parts.go.hidden) this.#ask();
    });
    this.#parts.stop.addEventListener("click", () => this.#stop());
  }

  /** For other work than before: shows the last answer that it has had. */
  reopen() {
    this.#openings += 1;
    this.#stop();
    const kept = this.#answers.load(visit()[this.#name]) ?? this.#answers.list().find(({ value }) => value.about === this.#subject())?.value;
    this.#shown = kept?.about;
    fill(this.#parts.outcome, kept && this.#inquiry.draw(kept.answer, this.#lead));
    this.noteEdit();
  }

  noteEdit() {
    if (this.#parts.go.hidden) return;
    const isStale = this.#shown !== undefined && this.#shown !== this.#subject();
    fill(this.#parts.progress, isStale && html("span", { class: "doubt" }, "The rules have been edited since. Ask again to see what is true of them now."));
  }

  /** @type {Lead} */
  #lead = (label) => (this.#texts.has(label.file) ? () => this.#texts.select(label) : undefined);

  #subject() {
    const { rules, others, original } = this.#texts.work;
    return JSON.stringify([rules.text, others, original, visit().players]);
  }

  #stop() {
    for (const engine of this.#engines) engine.stop();
  }

  async #ask() {
    const [about, openings] = [this.#subject(), this.#openings];
    const work = { ...this.#texts.work, players: visit().players };
    /** @type {News} */
    let latest = {};
    /** @param {News} news */
    const hear = (news) => {
      latest = news;
      fill(this.#parts.progress, this.#inquiry.progress(news));
    };
    this.#setRunning(true);
    hear(latest);
    try {
      const answer = await this.#inquiry.answer(this.#engines, work, hear).catch((error) => {
        if (error instanceof Stopped) return this.#inquiry.whenStopped(latest);
        throw error;
      });
      const id = answer === undefined ? undefined : this.#keep(about, answer);
      if (answer !== undefined && openings === this.#openings) {
        remember({ [this.#name]: id });
        this.#shown = about;
        fill(this.#parts.outcome, this.#inquiry.draw(answer, this.#lead));
      }
    } catch (error) {
      fill(this.#parts.outcome, trouble(error, this.#lead));
    }
    // A search may have taken much memory, which only its end gives back.
    this.#stop();
    this.#setRunning(false);
    this.noteEdit();
  }

  /** @type {(about: string, answer: Answer) => string | undefined} */
  #keep(about, answer) {
    try {
      return this.#answers.save({ about, answer });
    } catch {
      // It is on the screen all the same, and can be asked for again.
      return undefined;
    }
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
