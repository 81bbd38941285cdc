// Runs the engine. Its first message is the compiled module, and each later one a request.

import { Engine, initSync } from "referee-engine";

const MILLISECONDS_BETWEEN_NEWS = 250;

/** @type {Engine | undefined} */
let engine;
let lastNews = 0;
let panic = "";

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
    wantsNews: () => performance.now() - lastNews > MILLISECONDS_BETWEEN_NEWS,
  },
});

addEventListener("message", ({ data }) => {
  try {
    if (engine) {
      postMessage({ answer: engine.answer(data) });
    } else {
      initSync({ module: data });
      engine = Engine.start();
    }
  } catch (error) {
    postMessage({ failure: panic || String(error) });
  }
});
