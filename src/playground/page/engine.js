// The engine, in a worker that can be stopped. A new worker is started for the next request.

import { byId, pause } from "./dom.js";
import { keepLearnt, learnt } from "./learnt.js";
import { unpacked } from "./packing.js";

// How long an older request may hold up a newer one, in milliseconds.
const PATIENCE = 300;
const NEEDING_PRACTICE = ["practise", "simulate", "choose"];

const compiled = unpacked(byId("engine").textContent, Infinity).arrayBuffer().then(WebAssembly.compile);
const script = URL.createObjectURL(new Blob([byId("worker").textContent], { type: "text/javascript" }));

export class Stopped extends Error {}

/** The texts allow no answer. */
export class Refusal extends Error {
  /** @param {Diagnostic[]} mistakes */
  constructor(mistakes) {
    super(mistakes[0].message);
    this.mistakes = mistakes;
  }
}

/** @typedef {{resolve: (value: any) => void, reject: (error: Error) => void, onNews?: (news: News) => void}} Waiting */

export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Waiting[]} In the order in which the worker answers. */
  #waiting = [];
  /** @type {Promise<unknown>} */
  #lastAnswer = Promise.resolve();
  /** @type {Set<string>} The runs of practice that the worker has been given. */
  #taught = new Set();

  /**
   * @template {keyof Answers} Type
   * @param {Type} type
   * @param {object} fields
   * @param {(news: News) => void} [onNews]
   * @returns {Promise<Answers[Type]>}
   */
  async ask(type, fields = {}, onNews = undefined) {
    const module = await compiled;
    const runs = NEEDING_PRACTICE.includes(type) ? await learnt() : [];
    // Half of a surrogate pair, which a paste can leave, is no text to Rust.
    const request = JSON.stringify({ type, ...fields }, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
    this.#worker ??= this.#start(module);
    for (const run of runs) {
      if (!this.#taught.has(run[0])) this.#worker.postMessage(run);
      this.#taught.add(run[0]);
    }
    this.#worker.postMessage(request);
    const answer = new Promise((resolve, reject) => this.#waiting.push({ resolve, reject, onNews }));
    this.#lastAnswer = Promise.allSettled([answer]);
    return answer;
  }

  /** Lets what has been asked finish if that is quick, and stops it if not. */
  async makeRoom() {
    await Promise.race([this.#lastAnswer, pause(PATIENCE)]);
    if (this.#waiting.length > 0) this.stop();
  }

  /** @param {Error} reason */
  stop(reason = new Stopped()) {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#taught.clear();
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  }

  /** @param {WebAssembly.Module} module */
  #start(module) {
    const worker = new Worker(script);
    worker.addEventListener("message", ({ data }) => {
      if (worker === this.#worker) this.#hear(data);
    });
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      if (worker === this.#worker) this.stop(new Error(event.message));
    });
    worker.postMessage(module);
    return worker;
  }

  /** @param {{run?: [string, Uint8Array], news?: string, answer?: string, failure?: string}} message */
  #hear({ run, news, answer, failure }) {
    if (run) {
      keepLearnt(...run);
    } else if (news !== undefined) {
      this.#waiting[0].onNews?.(JSON.parse(news));
    } else if (answer !== undefined) {
      const { value, mistakes } = JSON.parse(answer);
      const waiting = this.#waiting.shift();
      if (mistakes) waiting?.reject(new Refusal(mistakes));
      else waiting?.resolve(value);
    } else {
      // After a failure, nothing in the worker's memory can be trusted.
      this.stop(new Error(failure));
    }
  }
}
