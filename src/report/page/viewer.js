// One game on screen, and the controls that move through it.

const SLIDER_MARKS = 200;

// The game, its steps, its board, and the step that is shown.
let view = null;

function openGame(game, log) {
  const steps = stepsOf(game);
  const link = (step, ...words) => html("a", { href: addressOf(step, log) }, words);
  view = { game, log, steps, link, current: null };
  view.board = game.tricks ? tricksBoard(view) : wellBoard(view);
  fill(byId("heading"), heading(view));
  fill(byId("violations"), violationList(view));
  byId("slider").max = steps.length - 1;
  const places = steps.filter(isBroken).map((step) => Math.round((SLIDER_MARKS * step.index) / Math.max(1, steps.length - 1)));
  fill(byId("marks"), [...new Set(places)].map((place) => html("i", { style: `left: ${(100 * place) / SLIDER_MARKS}%` })));
}

const isBroken = (step) => step.findings.length > 0;

// The step that each button leads to, if any.
const targets = {
  "previous": () => view.steps[view.current.index - 1],
  "next": () => view.steps[view.current.index + 1],
  "previous-violation": () => view.steps.findLast((step) => step.index < view.current.index && isBroken(step)),
  "next-violation": () => view.steps.find((step) => step.index > view.current.index && isBroken(step)),
};
const keys = {
  arrowleft: targets["previous"],
  arrowright: targets["next"],
  p: targets["previous-violation"],
  n: targets["next-violation"],
  home: () => view.steps[0],
  end: () => view.steps.at(-1),
};

function show(step) {
  if (!step) return;
  view.current = step;
  const hadFocus = document.activeElement;
  fill(byId("board"), view.board.draw(step));
  fill(byId("account"), account(view, step));
  fill(byId("history"), view.board.history(step));
  if (!hadFocus.isConnected) byId("slider").focus({ preventScroll: true });
  byId("slider").value = step.index;
  byId("slider").setAttribute("aria-valuetext", nameOf(step));
  byId("number").value = step.call ? `c${step.call}` : keyOf(step)[1];
  // A button that is `disabled` would lose the focus.
  for (const [id, target] of Object.entries(targets)) byId(id).setAttribute("aria-disabled", !target());
}

// Brings the step's first violation into view, or else its title.
function reveal() {
  const account = byId("account");
  (account.querySelector("article > *") ?? account.querySelector("h2")).scrollIntoView({ block: "nearest" });
}

function go(target) {
  const step = target();
  show(step);
  if (step && [keys.n, keys.p].includes(target)) reveal();
}

// Makes the step an entry of the history. A drag or a held key makes one only when it is over.
function keepAddress() {
  const address = addressOf(view.current, view.log);
  if (location.hash !== address) history.pushState(null, "", address);
}

function typedStep(typed) {
  const [, word, digits] = typed.trim().toLowerCase().match(/^([a-z]*)\s*(\d*)/);
  if (!digits) return { s: view.steps[0], e: view.steps.at(-1) }[word[0]];
  const kind = word.startsWith("c") ? "call" : "move";
  const ofKind = view.steps.filter((step) => step[kind]);
  return ofKind.find((step) => step[kind] >= Number(digits)) ?? ofKind.at(-1);
}

for (const [id, target] of Object.entries(targets)) {
  byId(id).addEventListener("click", () => {
    go(target);
    keepAddress();
  });
}
byId("slider").addEventListener("input", (event) => show(view.steps[event.target.value]));
byId("slider").addEventListener("change", keepAddress);
byId("number").addEventListener("focus", (event) => event.target.select());
byId("number").addEventListener("change", (event) => {
  show(typedStep(event.target.value) ?? view.current);
  keepAddress();
});

function keyTarget(event) {
  const isElsewhere = byId("viewer").hidden || event.target === byId("number");
  return isElsewhere || event.altKey || event.ctrlKey || event.metaKey ? undefined : keys[event.key.toLowerCase()];
}
document.addEventListener("keydown", (event) => {
  if (!keyTarget(event)) return;
  event.preventDefault();
  go(keyTarget(event));
});
document.addEventListener("keyup", (event) => keyTarget(event) && keepAddress());
