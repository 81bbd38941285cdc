// "Which game does my edit change?", which is `compare`.

import { diagnostic } from "./diagnostics.js";
import { button, download, withCode } from "./dom.js";
import { Replay } from "./replay.js";

/** @param {News} news */
const known = ({ ruled_out: moves }) => (moves === undefined ? "" : ` No game of up to ${counted(moves, "move")} tells them apart.`);

/** @type {import("./questions.js").Inquiry<Comparison>} */
export const comparing = {
  answer: ([engine], work, onNews) => engine.ask("compare", { work }, onNews),
  progress: (news) => [html("progress", {}), " Searching.", known(news)],
  whenStopped: (news) => ({ result: "undecided", verdict: `undecided: you stopped the search.${known(news)}` }),
  draw({ result, verdict, game }, lead) {
    const sentence = html("p", { class: classes({ verdict: true, good: result === "none", doubt: result === "undecided" }) }, withCode(verdict));
    if (!game) return sentence;

    const replay = new Replay({ showsViolations: true });
    const sides = game.sides.filter(({ board }) => board);
    const tabs = sides.map(({ title }, place) => button({}, () => {
      choose(place);
      replay.takeFocus();
    }, `Judged by ${title}`));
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
  },
};
