// Runs the engine. Its first message is the compiled module, and each later one a request,
// or what a run of practice has learnt.

import { Engine, initSync } from "referee-engine";

const MILLISECONDS_BETWEEN_NEWS = 250;

/** @type {Engine | undefined} */
let engine;
let lastNews = 0;
let panic = "";
/** @type {Map<string, Uint8Array>} */
const learnt = new Map();

// What `../worker.rs` calls.
Object.assign(globalThis, {
  listener: {
    /** @param {string} news */
    progress(news) {
      lastNews = performance.now();
      postMessage({ news });
    },
    /** @param {string} message */
    panicked(message) {
      panic = message;
    },
    /** @param {string} name */
    recall: (name) => learnt.get(name),
    /** @type {(name: string, bytes: Uint8Array) => void} The bytes lie in the engine's memory, of which only they are to be sent. */
    keep: (name, bytes) => postMessage({ run: [name, bytes.slice()] }),
    wantsNews: () => performance.now() - lastNews > MILLISECONDS_BETWEEN_NEWS,
  },
});

addEventListener("message", ({ data }) => {
  try {
    if (Array.isArray(data)) {
      learnt.set(data[0], data[1]);
    } else if (engine) {
      postMessage({ answer: engine.answer(data) });
    } else {
      initSync({ module: data });
      engine = Engine.start();
    }
  } catch (error) {
    postMessage({ failure: panic || String(error) });
  }
});
