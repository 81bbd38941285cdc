// What stands beside the table: how to win, the rules in words, and the moves so far.
// A narrow screen has no room for that, so there it opens over the table.

import { cardHistory } from "./cards.js";
import { byId, withCode } from "./dom.js";
import { remember, visit } from "./visit.js";

// With no more rules than this, they are all in view at first.
const FEW_RULES = 5;

export class About {
  #fold = /** @type {HTMLDetailsElement} */ (html("details", {}));
  /** @type {string | undefined} */
  #name;

  /** @param {() => void} onClose */
  constructor(onClose) {
    byId("open-about").addEventListener("click", () => this.#open());
    const close = () => {
      byId("beside").classList.remove("open");
      onClose();
    };
    byId("close-about").addEventListener("click", close);
    byId("beside").addEventListener("keydown", ({ key }) => key === "Escape" && close());
  }

  coversTheTable() {
    return byId("close-about").checkVisibility();
  }

  /** @type {(seen: TableSeen, sitting: Sitting) => void} */
  show({ about, tricks }, { moves }) {
    const [summary, ...more] = about.docs.flatMap((doc) => doc.split("\n"));
    /** @param {string[]} sentences */
    const list = (sentences) => html("ul", {}, sentences.map((sentence) => html("li", {}, withCode(sentence))));
    if (about.name !== this.#name) this.#fold.open = about.rules.length <= FEW_RULES;
    this.#name = about.name;
    fill(this.#fold, html("summary", {}, "What you may play"), list(about.rules), more.map((paragraph) => html("p", { class: "faint" }, withCode(paragraph))),
      html("p", { class: "settings faint" }, withCode(about.settings.map(([name, value]) => `\`${name}\` is ${value}.`).join(" "))));
    fill(byId("about"),
      html("h2", {}, about.name),
      summary && html("p", {}, withCode(summary)),
      html("h2", {}, "How to win"),
      list(about.how_to_win),
      this.#fold);
    fill(byId("so-far"), tricks && cardHistory(tricks, about.players));

    if (visit().introduced !== about.name && !moves.some(({ isOwn }) => isOwn)) this.#open();
    remember({ introduced: about.name });
  }

  #open() {
    if (!byId("open-about").checkVisibility()) return;
    byId("beside").classList.add("open");
    byId("beside").scrollTop = 0;
    byId("close-about").focus({ preventScroll: true });
  }
}
