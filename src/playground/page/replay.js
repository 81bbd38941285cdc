// A game on the board of `explain --html`, with controls of its own, as a page may have several.

import { button, setUsable } from "./dom.js";
import { allowAnotherTap } from "./taps.js";

const BOARD_SHARE_OF_HEIGHT = 0.5;

/** @typedef {{scene: Scene, board: Board}} OpenDeal */

export class Replay {
  element = html("section", { class: "replay", "aria-label": "The game, move by move" });
  /** @type {PageData | null} */
  #data = null;
  #deal = 0;
  #step = 0;
  // Until the reader has chosen a step, each new game opens at the step that tells the most.
  #isChosen = false;
  /** @type {OpenDeal | undefined} */
  #open;
  #showsViolations;

  #deals = /** @type {HTMLSelectElement} */ (html("select", { "aria-label": "Deal" }));
  #slider = /** @type {HTMLInputElement} */ (html("input", { type: "range", min: 0, "aria-label": "Step" }));
  #previous = button({ "aria-label": "Previous step" }, () => this.step(-1), "←");
  #next = button({ "aria-label": "Next step" }, () => this.step(1), "→");
  #view = html("div", { class: "replay-view" });

  /** @param {{showsViolations: boolean}} options It need not, where a report stands beside it. */
  constructor({ showsViolations }) {
    this.#showsViolations = showsViolations;
    this.#slider.addEventListener("input", () => this.#choose(this.#slider.valueAsNumber));
    this.#deals.addEventListener("change", () => {
      this.#openDeal(this.#deals.selectedIndex);
      this.#choose(0);
      this.takeFocus();
    });
    this.element.addEventListener("keydown", (event) => {
      const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!direction || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.step(direction);
    });
    append(this.element, [html("p", { class: "row" }, this.#deals, this.#previous, this.#next, this.#slider), this.#view]);
    this.element.hidden = true;
  }

  takeFocus() {
    this.#slider.focus({ preventScroll: true });
  }

  /** @param {number} direction */
  step(direction) {
    allowAnotherTap();
    this.#choose(this.#step + direction);
  }

  forgetStep() {
    this.#isChosen = false;
  }

  /**
   * @param {PageData | null} data
   * @param {"start" | "finding"} opensAt
   */
  show(data, opensAt = "finding") {
    this.#data = data;
    this.element.hidden = !data;
    if (!data) return;
    fill(this.#deals, data.games.map(({ deal }) => html("option", {}, `Deal ${deal}`)));
    this.#deals.hidden = data.games.length === 1;
    if (this.#isChosen || opensAt === "start") {
      this.#openDeal(Math.min(this.#deal, data.games.length - 1));
    } else {
      const broken = data.games.findIndex(({ frames }) => frames.some((frame) => frame.broke));
      const steps = this.#openDeal(Math.max(broken, 0));
      this.#step = steps.find(isBroken)?.index ?? steps.length - 1;
    }
    this.#draw();
  }

  /** @param {StepName} name */
  goTo({ deal, move, call, end }) {
    if (!this.#data) return;
    const steps = this.#openDeal(Math.max(0, this.#data.games.findIndex((game) => game.deal === deal)));
    const named = steps.find((step) => (step.move ?? null) === move && (step.call ?? null) === call);
    this.#choose(end ? steps.length - 1 : named?.index ?? 0);
  }

  /** @param {number} place */
  #openDeal(place) {
    const { games, texts } = /** @type {PageData} */ (this.#data);
    const game = games[place];
    /** @type {Scene} */
    const scene = {
      game,
      steps: stepsOf(game),
      text: (id) => texts[id],
      link: (step, ...words) => button({ class: "plain" }, () => this.#choose(step.index), words),
    };
    const board = game.tricks ? tricksBoard(game.tricks, scene) : wellBoard(/** @type {Well} */ (game.well), scene);
    this.#open = { scene, board };
    this.#deal = this.#deals.selectedIndex = place;
    return scene.steps;
  }

  /** @param {number} step */
  #choose(step) {
    this.#isChosen = true;
    this.#step = step;
    this.#draw();
  }

  #draw() {
    const { scene, board } = /** @type {OpenDeal} */ (this.#open);
    const last = scene.steps.length - 1;
    this.#step = Math.max(0, Math.min(this.#step, last));
    const step = scene.steps[this.#step];
    const hadFocus = this.#view.contains(document.activeElement);
    const room = { width: Math.min(innerWidth - 40, 420), height: innerHeight * BOARD_SHARE_OF_HEIGHT };
    fill(this.#view,
      html("div", {}, board.draw(step, room)),
      html("div", {},
        html("div", { class: "account" }, account(scene, board, this.#showsViolations ? step : { ...step, findings: [] })),
        html("div", { class: "history" }, board.history(step))));
    this.#slider.max = String(last);
    this.#slider.value = String(this.#step);
    this.#slider.setAttribute("aria-valuetext", nameOf(step));
    setUsable(this.#previous, this.#step > 0);
    setUsable(this.#next, this.#step < last);
    if (hadFocus) this.takeFocus();
  }
}
