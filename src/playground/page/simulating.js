// "What did my edit do?", which is `simulate`, alone and with `--against`.

import { byId, fieldById, withCode } from "./dom.js";

// As the command has it.
const RUNS_OF_PRACTICE = 4;

/** @type {Record<string, Contestants & {count: number}>} By the value of the list of players. */
const PLAYERS = {
  trained: { player: "trained", count: 10_000 },
  hasty: { player: "trained", practice: 5000, count: 10_000 },
  search: { player: "search", count: 100 },
  random: { player: "random", count: 10_000 },
};

let isCountTyped = false;
byId("count").addEventListener("input", () => {
  isCountTyped = true;
});
byId("players").addEventListener("change", () => {
  if (!isCountTyped) fieldById("count").value = String(PLAYERS[fieldById("players").value].count);
});

/** @type {import("./questions.js").Inquiry<Figures>} */
export const simulating = {
  async answer(engines, work, onNews) {
    const [count, seed] = ["count", "games-seed"].map((id) => fieldById(id).valueAsNumber);
    const { player, practice } = PLAYERS[fieldById("players").value];
    const players = byId("players").querySelector(":checked")?.textContent;
    await practise(engines, work, { player, practice }, onNews);
    /** @param {News} news */
    const hear = (news) => onNews({ ...news, count, figures: news.figures && { ...news.figures, players } });
    return { ...await engines[0].ask("simulate", { work, trials: { count, seed, player, practice } }, hear), players };
  },
  progress({ practised, played = 0, count }) {
    if (count !== undefined) return [html("progress", { max: count, value: played }), ` ${played.toLocaleString("en")} of ${counted(count, "game")}`];
    return [html("progress", { value: practised ?? 0 }), " The players are practising. They keep what they learn."];
  },
  whenStopped: ({ figures }) => figures,
  draw: ({ favours, change, page, players }) => [
    html("h3", {}, "Whom these rules favour"),
    html("p", { class: "faint" }, `Played by ${players}.`),
    html("p", { class: "verdict favours" }, withCode(favours)),
    change !== null && [html("h3", {}, "What the edit has changed"), html("p", { class: "verdict change" }, withCode(change))],
    statistics(page),
  ],
};

/**
 * Shares the runs of both sides out among the workers.
 * @type {(engines: import("./engine.js").Engine[], work: Work, contestants: Contestants, onNews: (news: News) => void) => Promise<void>}
 */
async function practise(engines, work, contestants, onNews) {
  const shares = Array(RUNS_OF_PRACTICE * await engines[0].ask("sides", { work })).fill(0);
  /** @type {(place: number, share: number) => void} */
  const note = (place, share) => {
    shares[place] = share;
    onNews({ practised: shares.reduce((a, b) => a + b) / shares.length });
  };
  // All workers take from this one list.
  const places = shares.keys();
  await Promise.all(engines.map(async (engine) => {
    for (const place of places) {
      const [side, run] = [Math.floor(place / RUNS_OF_PRACTICE), place % RUNS_OF_PRACTICE];
      await engine.ask("practise", { work, side, run, contestants }, ({ practised = 0 }) => note(place, practised));
      note(place, 1);
    }
  }));
}

/**
 * The page of `simulate --html`, whose template has escaped all that users wrote. A shadow root keeps
 * its styles to itself.
 * @param {string} page
 */
function statistics(page) {
  const host = html("div", { class: "statistics" });
  const parts = new DOMParser().parseFromString(page, "text/html").querySelectorAll("style, main");
  host.attachShadow({ mode: "open" }).append(...parts, html("style", {}, "main { padding: 0 } h1, .answer { display: none }"));
  return host;
}
