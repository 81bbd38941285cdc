// A well, drawn at one size for every move.

// A taller stack is seen through a window that follows the new figure.
const SHOWN_LINES = 26;

function wellBoard({ game, steps }) {
  const { width, limit } = game.well;
  const isFull = (row) => !row.includes(".");
  const blocksOf = ({ blocks = [] }) => blocks.flatMap((column, at) => (at % 2 ? [] : [[column, blocks[at + 1]]]));

  // Each step's rows from the floor up, with its figure and before full lines vanish.
  let stack = game.well.stack.toReversed();
  let [left, right, tallest] = [0, width, Math.max(4, stack.length, limit ?? 0)];
  const pictures = steps.map((step) => {
    const rows = [...stack];
    for (const [column, line] of blocksOf(step)) {
      [left, right, tallest] = [Math.min(left, column), Math.max(right, column + 1), Math.max(tallest, line + 1)];
      if (column < 0 || column >= width) continue;
      while (rows.length <= line) rows.push(".".repeat(width));
      rows[line] = `${rows[line].slice(0, column)}#${rows[line].slice(column + 1)}`;
    }
    if (!step.void) stack = rows.filter((row) => !isFull(row));
    return rows;
  });
  const height = Math.min(tallest, SHOWN_LINES);

  function draw(step) {
    const [rows, figure] = [pictures[step.index], blocksOf(step)];
    const highest = figure.length ? Math.max(...figure.map(([, line]) => line)) : rows.length - 1;
    const top = Math.min(Math.max(highest + 4, height), tallest);
    const y = (line) => top - 1 - line;
    const cell = (column, line, kind) => svg("rect", { x: column + 0.04, y: y(line) + 0.04, width: 0.92, height: 0.92, class: kind });
    const label = (x, at, words, kind) => svg("text", { x, y: at + 0.68, class: kind }, words);
    const drawLine = (line) => [
      label(left - 0.25, y(line), line + 1, "line-number"),
      Array.from({ length: width }, (_, column) => cell(column, line, rows[line]?.[column] === "#" ? "block" : "empty")),
      rows[line] && isFull(rows[line]) && line + 1 !== limit && label(right + 0.25, y(line), "full", "note"),
    ];
    const showsLimit = limit !== null && limit <= top && limit > top - height;
    const every = width > 24 ? 5 : 1;
    const picture = svg("svg", { class: "well", role: "img", "aria-label": "The well", viewBox: `${left - 1.6} -0.2 ${right - left + 3.4} ${height + 1.3}` },
      Array.from({ length: height }, (_, below) => drawLine(top - 1 - below)),
      figure.map(([column, line]) => [
        cell(column, line, step.findings.length ? "new broken" : "new"),
        svg("circle", { cx: column + 0.5, cy: y(line) + 0.5, r: 0.14 }),
      ]),
      showsLimit && [
        svg("line", { x1: 0, x2: width, y1: y(limit - 1) + 1, y2: y(limit - 1) + 1, class: "limit" }),
        label(right + 0.25, y(limit - 1), "limit", "note limit"),
      ],
      svg("path", { d: `M0 0V${height}${top > height ? "m" : "l"}${width} 0V0`, class: "walls" }),
      Array.from({ length: width }, (_, column) => column % every === 0 && label(column + 0.5, height, column, "column-number")));
    picture.style.maxHeight = `min(var(--well-height), ${2.6 * (height + 1.3)}rem)`;
    const standing = [
      `lines cleared so far: ${step.lines}`,
      step.scores?.length && `score so far: ${text(step.scores[0])}`,
      limit !== null && `the limit is line ${limit}`,
    ];
    return [picture, html("p", { class: "faint standing" }, standing.filter(Boolean).join(" · "))];
  }

  return { draw, history: () => [], describe: (step) => text(step.made) };
}
