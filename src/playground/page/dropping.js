// A well to play in: the board of `explain --html`, with the figure shown where it would land.

import { isSameMove } from "./cards.js";
import { button } from "./dom.js";
import { allowAnotherTap } from "./taps.js";

// In pixels.
const HEIGHT_OF_THE_REST = 345;
const LEAST_HEIGHT = 200;
const SKETCH_CELL = 9;

export class Dropping {
  board = html("div", { class: "shaft", tabindex: 0, role: "group", "aria-label": "The well. Arrows move and turn the figure, and Enter drops it." });
  buttons;
  #well;
  #attempt;
  #draw;
  /** @type {DropChoice | undefined} Nothing, once the game is over. */
  #aimed;

  /**
   * @param {WellSeen} well
   * @param {import("./cards.js").Attempt} attempt
   * @param {ChosenMove | undefined} hint
   */
  constructor(well, attempt, hint) {
    this.#well = well;
    this.#attempt = attempt;
    this.#draw = drawing(well);
    this.#aimed = well.drops.find(({ move }) => isSameMove(move, hint)) ?? well.drops[0];
    if (!hint) this.#aim(this.#aimed?.rotation ?? 0, (well.width - 1) / 2);
    this.#show();

    // With a mouse the figure follows the pointer. With a finger, a first tap aims and a second drops.
    this.board.addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse") this.#aimAt(event.clientX);
    });
    this.board.addEventListener("click", (event) => {
      if (this.#aimAt(event.clientX)) allowAnotherTap();
      else this.drop();
    });
    /** @type {(step: () => void) => (event: MouseEvent) => void} */
    const aiming = (step) => ({ detail: clicks }) => {
      step();
      allowAnotherTap();
      if (clicks > 0) this.board.focus({ preventScroll: true });
    };
    this.buttons = well.drops.length > 0 && html("div", { class: "calls" },
      button({ "data-choice": "left", "aria-label": "Left", title: "Key: ←" }, aiming(() => this.shift(-1)), "←"),
      button({ "data-choice": "turn", title: "Key: ↑" }, aiming(() => this.turn()), "Turn ↺"),
      button({ "data-choice": "right", "aria-label": "Right", title: "Key: →" }, aiming(() => this.shift(1)), "→"),
      well.hold && button({ "data-choice": "hold", class: isSameMove(well.hold.move, hint) ? "hinted" : "", title: "Key: C" }, () => this.hold(), "Hold"),
      button({ "data-choice": "drop", class: "playable primary", title: "Key: ↓ or Enter" }, () => this.drop(), "Drop"));
  }

  /** @param {number} columns */
  shift(columns) {
    if (this.#aimed) this.#aim(this.#aimed.rotation, middleOf(this.#aimed) + columns);
  }

  turn() {
    const aimed = this.#aimed;
    if (!aimed) return;
    // A rotation that is wider than the well has no drops.
    const next = this.#well.drops.find(({ rotation }) => rotation > aimed.rotation) ?? this.#well.drops[0];
    this.#aim(next.rotation, middleOf(aimed));
  }

  drop() {
    if (this.#aimed) this.#attempt(this.#aimed.move, this.#aimed.is_legal);
  }

  hold() {
    const { hold } = this.#well;
    if (hold) this.#attempt(hold.move, hold.is_legal);
  }

  /**
   * Whether the figure has moved.
   * @param {number} x On the screen.
   */
  #aimAt(x) {
    const before = this.#aimed;
    const walls = this.board.querySelector(".walls")?.getBoundingClientRect();
    if (before && walls) this.#aim(before.rotation, ((x - walls.left) / walls.width) * this.#well.width - 0.5);
    return this.#aimed !== before;
  }

  /** @type {(rotation: number, column: number) => void} */
  #aim(rotation, column) {
    /** @param {DropChoice} drop */
    const distance = (drop) => Math.abs(middleOf(drop) - column);
    const [nearest] = this.#well.drops.filter((drop) => drop.rotation === rotation).sort((a, b) => distance(a) - distance(b));
    if (nearest === this.#aimed) return;
    this.#aimed = nearest;
    this.#show();
  }

  #show() {
    const aimed = this.#aimed;
    this.board.classList.toggle("forbidden", aimed?.is_legal === false);
    const where = aimed && `position ${aimed.position}, rotation ${aimed.rotation}${aimed.is_legal ? "" : ": not allowed"}`;
    fill(this.board, beside(this.#well), this.#draw(aimed), html("p", { class: "aim" }, where));
  }
}

/**
 * The hold and the previews. An empty hold keeps its room, so that the well does not move.
 * @param {WellSeen} well
 */
function beside({ hold, held, next }) {
  /** @type {(title: string, figures: Sketch[]) => HTMLElement} */
  const group = (title, figures) => html("div", {}, html("span", { class: "faint" }, title), figures.length > 0 ? figures.map(sketch) : "empty");
  const groups = [hold && group("Hold", held ? [held] : []), next.length > 0 && group("Next", next)];
  return groups.some(Boolean) && html("div", { class: "sketches" }, groups);
}

/** @param {Sketch} figure */
function sketch({ name, blocks }) {
  const [width, height] = [0, 1].map((axis) => Math.max(...blocks.map((block) => block[axis])) + 1);
  const cell = Math.min(SKETCH_CELL, (4 * SKETCH_CELL) / width, (3 * SKETCH_CELL) / height);
  return svg("svg", { role: "img", "aria-label": `Figure ${name}`, width: width * cell, height: height * cell, viewBox: `0 0 ${width} ${height}` },
    blocks.map(([column, line]) => svg("rect", { x: column, y: height - 1 - line, width: 0.9, height: 0.9 })));
}

/**
 * The column in the middle of a figure.
 * @param {DropChoice} drop
 */
function middleOf({ position, blocks }) {
  const columns = blocks.filter((_, place) => place % 2 === 0);
  return (position + Math.max(...columns)) / 2;
}

/**
 * The board takes each drop for a move without effect, and so has room for all of them.
 * @param {WellSeen} well
 */
function drawing(well) {
  /** @type {Step[]} */
  const steps = [undefined, ...well.drops].map((drop, index) =>
    ({ index, blocks: drop?.blocks, void: 1, lines: well.lines, scores: well.score === null ? [] : [0], findings: [], won: [] }));
  const board = wellBoard(well, { steps, text: () => well.score ?? "" });
  /** @param {DropChoice | undefined} drop */
  return (drop) => board.draw(steps[drop ? well.drops.indexOf(drop) + 1 : 0], { width: Math.min(innerWidth - 40, 560), height: Math.max(LEAST_HEIGHT, innerHeight - HEIGHT_OF_THE_REST) });
}
