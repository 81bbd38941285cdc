"use strict";
const steps = [...document.querySelectorAll(".step")];
const byId = (id) => document.getElementById(id);
const broken = (step) => step.classList.contains("violation");
let current = 0;

// Where each button leads from the current step. Outside the steps means nowhere.
const targets = {
  "previous": () => current - 1,
  "next": () => current + 1,
  "previous-violation": () => steps.findLastIndex((step, at) => at < current && broken(step)),
  "next-violation": () => steps.findIndex((step, at) => at > current && broken(step)),
};
const keys = {
  ArrowLeft: targets["previous"],
  ArrowRight: targets["next"],
  ArrowUp: targets["previous-violation"],
  ArrowDown: targets["next-violation"],
  Home: () => 0,
  End: () => steps.length - 1,
};

function show(index) {
  if (!steps[index]) return;
  steps[current].hidden = true;
  steps[index].hidden = false;
  current = index;
  byId("slider").value = index + 1;
  byId("counter").textContent = `${index + 1} / ${steps.length}`;
  for (const [id, target] of Object.entries(targets)) byId(id).disabled = !steps[target()];
}

for (const [id, target] of Object.entries(targets)) {
  byId(id).addEventListener("click", () => show(target()));
}
byId("slider").addEventListener("input", (event) => show(event.target.value - 1));
document.addEventListener("keydown", (event) => {
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(keys[event.key]());
});

// Without this script, every step stays visible.
for (const step of steps) step.hidden = true;
document.querySelector("nav").hidden = steps.length === 0;
show(0);
