// The buttons, keys, slider and number box that move through a game.
//
// Stepping changes the address in place, so that Back leaves the game. A jump with the slider or
// the number box adds an entry to the history, as a link does.

/** @type {Record<string, Target>} */
const KEYS = {
  arrowleft: TARGETS["previous"],
  arrowright: TARGETS["next"],
  p: TARGETS["previous-violation"],
  n: TARGETS["next-violation"],
  home: ({ scene }) => scene.steps[0],
  end: ({ scene }) => scene.steps.at(-1),
};

/** @type {(view: View, target: Target) => void} */
const go = (view, target) => {
  const step = target(view);
  if (!step) return;
  show(view, { step });
  if (target === KEYS.n || target === KEYS.p) reveal();
};

/** @param {View} view */
const keepStep = (view) => history.replaceState(null, "", addressOfStep(view.current));

/** @type {(view: View, from: Step) => void} */
const keepJump = (view, from) => {
  if (Math.abs(view.current.index - from.index) > 1) history.pushState(null, "", addressOfStep(view.current));
  else keepStep(view);
};

/**
 * A number, `c` and the number of a call, or the first letters of "start" or "end".
 * @param {View} view
 * @param {string} typed
 * @returns {Found}
 */
function typedStep({ scene, current, unit }, typed) {
  const words = typed.trim().toLowerCase();
  if (words === "") return { step: current };
  const edge = ["start", "end"].find((edge) => edge.startsWith(words));
  if (edge) return findStep(scene, "at", edge);
  const [, word, number] = words.match(/^(c|call|move)?\s*(-?\d+)$/) ?? [];
  if (!number) return { step: current, note: `“${typed}” names no step.` };
  if (!word) return findStep(scene, unit, number);
  return findStep(scene, word === "move" ? "move" : "call", number);
}

/** @param {() => View | undefined} viewOnScreen */
function connectControls(viewOnScreen) {
  const slider = fieldById("slider");
  const box = fieldById("number");
  /** @type {<K extends keyof WindowEventMap>(on: EventTarget, kind: K, act: (view: View, event: WindowEventMap[K]) => void) => void} */
  const listen = (on, kind, act) => on.addEventListener(kind, (event) => {
    const view = viewOnScreen();
    if (view) act(view, /** @type {WindowEventMap[typeof kind]} */ (event));
  });

  for (const [id, target] of Object.entries(TARGETS)) {
    listen(byId(id), "click", (view) => {
      go(view, target);
      keepStep(view);
    });
  }

  /** @type {Step | undefined} */
  let draggedFrom;
  listen(slider, "input", (view) => {
    draggedFrom ??= view.current;
    show(view, { step: view.scene.steps[slider.valueAsNumber] });
  });
  listen(slider, "change", (view) => {
    keepJump(view, draggedFrom ?? view.current);
    draggedFrom = undefined;
  });

  box.addEventListener("focus", () => box.select());
  listen(box, "change", (view) => {
    const from = view.current;
    show(view, typedStep(view, box.value));
    keepJump(view, from);
    if (isBroken(view.current)) reveal();
  });
  listen(box, "keydown", (view, { key }) => {
    if (key === "Escape") show(view, { step: view.current });
    // Losing the focus is what makes the box report its change.
    if (key === "Enter" || key === "Escape") slider.focus({ preventScroll: true });
  });

  /** @param {KeyboardEvent} event */
  const keyOf = (event) => (event.target === box || event.altKey || event.ctrlKey || event.metaKey ? "" : event.key.toLowerCase());
  listen(document, "keydown", (view, event) => {
    const key = keyOf(event);
    if (/^\d$/.test(key)) box.focus();
    if (!KEYS[key]) return;
    event.preventDefault();
    go(view, KEYS[key]);
  });
  // Browsers limit how often the address may change, so a held key changes it only at the end.
  listen(document, "keyup", (view, event) => {
    if (KEYS[keyOf(event)]) keepStep(view);
  });

  // A phone's height changes as it scrolls, which must not resize the board.
  let width = innerWidth;
  listen(window, "resize", (view) => {
    if (innerWidth !== width) drawBoard(view);
    width = innerWidth;
  });
}
