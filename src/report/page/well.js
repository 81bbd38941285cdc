// A well, drawn at one size for every move. Its cells shrink to fit the room, and its labels do not.

// A taller stack is seen through a window that follows the new figure.
const SHOWN_LINES = 26;
// In pixels: the size of a cell, the room that a label takes, and the margins that hold the labels.
const CELL = { least: 10, most: 42 };
const LABEL = { width: 18, height: 14 };
const MARGIN = { left: 36, right: 72, top: 8, bottom: 20 };

/**
 * The column and the line of each block of a step's figure.
 * @param {Step} step
 */
function blocksOf({ blocks = [] }) {
  return Array.from({ length: blocks.length / 2 }, (_, block) => ({ column: blocks[2 * block], line: blocks[2 * block + 1] }));
}

/** @param {string | undefined} row */
const isFull = (row) => row !== undefined && !row.includes(".");

/**
 * Each step's rows from the floor up, with its figure and before full lines vanish.
 * @param {Well} well
 * @param {Step[]} steps
 */
function stacksOf({ width, stack }, steps) {
  let settled = stack.toReversed();
  return steps.map((step) => {
    const rows = [...settled];
    for (const { column, line } of blocksOf(step)) {
      if (column < 0 || column >= width) continue;
      while (rows.length <= line) rows.push(".".repeat(width));
      rows[line] = `${rows[line].slice(0, column)}#${rows[line].slice(column + 1)}`;
    }
    if (!step.void) settled = rows.filter((row) => !isFull(row));
    return rows;
  });
}

/**
 * Every how many cells there is room for a label.
 * @type {(label: number, cell: number) => number}
 */
const labelInterval = (label, cell) => [1, 2, 5].find((cells) => cells * cell >= label) ?? 10;

/**
 * @param {Well} well
 * @param {Pick<Scene, "steps" | "text">} scene
 * @returns {Board}
 */
function wellBoard(well, { steps, text }) {
  const { width, limit } = well;
  const stacks = stacksOf(well, steps);
  // A refused figure may stick out on either side.
  const blocks = steps.flatMap(blocksOf);
  const left = blocks.reduce((least, { column }) => Math.min(least, column), 0);
  const right = blocks.reduce((most, { column }) => Math.max(most, column + 1), width);
  const tallest = blocks.reduce((most, { line }) => Math.max(most, line + 1), Math.max(4, well.stack.length, limit ?? 0));
  const height = Math.min(tallest, SHOWN_LINES);
  const columns = Array.from({ length: width }, (_, column) => column);

  /**
   * @param {Step} step
   * @param {number} size Of a cell.
   */
  function picture(step, size) {
    const rows = stacks[step.index];
    const figure = blocksOf(step);
    const highest = figure.length > 0 ? Math.max(...figure.map(({ line }) => line)) : rows.length - 1;
    const top = Math.min(Math.max(highest + 4, height), tallest);
    const lines = Array.from({ length: height }, (_, below) => top - 1 - below);
    const limitLine = lines.find((line) => line + 1 === limit);

    /** @param {number} column */
    const x = (column) => MARGIN.left + (column - left) * size;
    /** @param {number} line */
    const y = (line) => MARGIN.top + (top - 1 - line) * size;
    const floor = MARGIN.top + height * size;
    /** @type {(column: number, line: number, kind: string) => SVGElement} */
    const cell = (column, line, kind) =>
      svg("rect", { x: x(column + 0.04), y: y(line - 0.04), width: 0.92 * size, height: 0.92 * size, class: kind });
    /** @type {(at: number, line: number, words: Child, kind: string) => SVGElement} */
    const beside = (at, line, words, kind) => svg("text", { x: at, y: y(line - 0.5), class: kind }, words);

    // Each full line has a bar, and the word too where no other label is in the way.
    const labelled = limitLine === undefined ? [] : [limitLine];
    /** @param {number} line */
    const fullMark = (line) => {
      const hasRoom = labelled.every((other) => Math.abs(other - line) * size >= LABEL.height);
      if (hasRoom) labelled.push(line);
      const bar = svg("rect", { x: x(right) + 3, y: y(line), width: 4, height: size, class: "full" });
      return [bar, hasRoom && beside(x(right) + 10, line, "full", "note")];
    };
    /** @param {number} line */
    const drawLine = (line) => [
      (line + 1) % labelInterval(LABEL.height, size) === 0 && beside(x(left) - 5, line, line + 1, "line-number"),
      columns.map((column) => cell(column, line, rows[line]?.[column] === "#" ? "block" : "empty")),
      isFull(rows[line]) && fullMark(line),
    ];

    const box = { width: x(right) + MARGIN.right, height: floor + MARGIN.bottom };
    return svg("svg", { class: "well", role: "img", "aria-label": "The well", ...box, viewBox: `0 0 ${box.width} ${box.height}` },
      lines.map(drawLine),
      figure.map(({ column, line }) => [
        cell(column, line, isBroken(step) ? "new broken" : "new"),
        svg("circle", { cx: x(column + 0.5), cy: y(line - 0.5), r: 0.14 * size }),
      ]),
      limitLine !== undefined && [
        svg("line", { x1: x(0), x2: x(width), y1: y(limitLine - 1), y2: y(limitLine - 1), class: "limit" }),
        beside(x(right) + 10, limitLine, isFull(rows[limitLine]) ? "full, limit" : "limit", "note limit"),
      ],
      // The floor is left open while the window is above it.
      svg("path", { d: `M${x(0)} ${MARGIN.top}V${floor}${top > height ? "M" : "L"}${x(width)} ${floor}V${MARGIN.top}`, class: "walls" }),
      columns
        .filter((column) => column % labelInterval(width > 10 ? LABEL.width : LABEL.width / 2, size) === 0)
        .map((column) => svg("text", { x: x(column + 0.5), y: floor + MARGIN.bottom / 2 + 1, class: "column-number" }, column)));
  }

  /** @type {Board["draw"]} */
  const draw = (step, room) => {
    const byWidth = (room.width - MARGIN.left - MARGIN.right) / (right - left);
    const byHeight = Math.max(CELL.least, (room.height - MARGIN.top - MARGIN.bottom) / height);
    const score = step.scores?.[0];
    const standing = joined(" · ", [
      `lines cleared so far: ${step.lines}`,
      score !== undefined && `score so far: ${text(score)}`,
      limit !== null && `the limit is line ${limit}`,
      ...(step.shown ?? []).map(([label, value]) => `${text(label)}: ${text(value)}`),
    ]);
    return [picture(step, Math.max(1, Math.min(byWidth, byHeight, CELL.most))), html("p", { class: "faint standing" }, standing)];
  };

  return { draw, history: () => [], describe: ({ made }) => (made === undefined ? "" : text(made)) };
}
