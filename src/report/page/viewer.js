// One game on screen.

const SLIDER_MARKS = 200;
// The share of the window's height that a board may take, beside its account and above it.
const BOARD_HEIGHT = { beside: 0.62, above: 0.42 };

/**
 * @typedef {object} View
 * @property {Scene} scene
 * @property {Board} board
 * @property {Step} current
 * @property {"move" | "call"} unit What the number box counts: calls only where there is no move.
 */

/**
 * @param {Game} game
 * @param {string} [wayBack] To the list, if there is one.
 * @returns {View}
 */
function openGame(game, wayBack) {
  const steps = stepsOf(game);
  /** @type {Scene} */
  const scene = { game, steps, text, link: (step, ...words) => html("a", { href: addressOfStep(step) }, words) };
  const board = game.tricks ? tricksBoard(game.tricks, scene) : wellBoard(/** @type {Well} */ (game.well), scene);
  const back = wayBack !== undefined && html("a", { href: addressOfLog("") }, `← ${wayBack}`);
  fill(byId("title"), titleOf(game, text));
  fill(byId("heading"), back, heading(scene, text(data.options)));
  fill(byId("violations"), foulList(scene), violationList(scene));
  fill(byId("match"), matchTable(game));

  fieldById("slider").max = String(steps.length - 1);
  const places = steps.filter(isBroken).map((step) => Math.round((SLIDER_MARKS * step.index) / Math.max(1, steps.length - 1)));
  fill(byId("marks"), [...new Set(places)].map((place) => html("i", { style: `left: ${(100 * place) / SLIDER_MARKS}%` })));

  const calls = steps.filter((step) => step.call).length;
  const unit = game.moves === 0 && calls > 0 ? "call" : "move";
  fill(byId("unit"), capitalised(unit));
  fill(byId("length"), `of ${unit === "call" ? calls : game.moves}`);
  byId("call-key").hidden = calls === 0;
  return { scene, board, current: steps[0], unit };
}

/** @typedef {(view: View) => Step | undefined} Target The step that a control leads to, if any. */

/** @type {Record<string, Target>} By the id of the button. */
const TARGETS = {
  "previous": ({ scene, current }) => scene.steps[current.index - 1],
  "next": ({ scene, current }) => scene.steps[current.index + 1],
  "previous-violation": ({ scene, current }) => scene.steps.findLast((step) => step.index < current.index && isBroken(step)),
  "next-violation": ({ scene, current }) => scene.steps.find((step) => step.index > current.index && isBroken(step)),
};

/** @param {View} view */
function drawBoard({ board, current }) {
  const width = byId("board").clientWidth;
  const isAbove = width === byId("columns").clientWidth;
  const height = innerHeight * (isAbove ? BOARD_HEIGHT.above : BOARD_HEIGHT.beside);
  fill(byId("board"), board.draw(current, { width, height }));
}

/**
 * @param {View} view
 * @param {Found} found
 */
function show(view, { step, note }) {
  view.current = step;
  const hadFocus = document.activeElement;
  byId("columns").classList.toggle("calling", Boolean(step.call && !step.round));
  drawBoard(view);
  fill(byId("account"), account(view.scene, view.board, step));
  fill(byId("history"), view.board.history(step));
  fill(byId("note"), note);
  const slider = fieldById("slider");
  if (!hadFocus?.isConnected) slider.focus({ preventScroll: true });
  slider.value = String(step.index);
  slider.setAttribute("aria-valuetext", nameOf(step));
  fieldById("number").value = String(step[view.unit] ?? "");
  // A button that is `disabled` would lose the focus.
  for (const [id, target] of Object.entries(TARGETS)) byId(id).setAttribute("aria-disabled", String(!target(view)));
}

// Brings the step's title into view, and then its first violation, clear of the controls.
function reveal() {
  for (const part of byId("account").querySelectorAll("h2, article:first-of-type > h3")) {
    part.setAttribute("style", `scroll-margin: ${byId("controls").offsetHeight + 8}px 0 2rem`);
    part.scrollIntoView({ block: "nearest" });
  }
}
