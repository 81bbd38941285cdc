// What the part of the address after `#` says: a list's filters, then `log=NAME` for one of its
// games, `deal=2` in a match, and `move=15`, `call=3`, `at=start` or `at=end` for a step.

const STEP_KEYS = /** @type {const} */ (["move", "call", "at"]);

/** @typedef {{step: Step, note?: string}} Found A step, and why it is not the one asked for. */

const currentAddress = () => new URLSearchParams(location.hash.slice(1));

/**
 * The current address, with some keys changed. One that is set to "" is left out.
 * @param {Record<string, string>} changes
 */
function addressWith(changes) {
  const address = currentAddress();
  for (const [key, value] of Object.entries(changes)) {
    if (value === "") address.delete(key);
    else address.set(key, value);
  }
  return `#${address}`;
}

/** @param {Step} step */
function addressOfStep({ move, call, end }) {
  const edge = end ? "end" : "start";
  return addressWith({ move: String(move ?? ""), call: String(call ?? ""), at: move || call ? "" : edge });
}

/**
 * The address of a log's game, or of the list for "".
 * @param {string} log
 */
const addressOfLog = (log) => addressWith({ log, deal: "", move: "", call: "", at: "" });

/**
 * The step that an address or the number box names, or else the nearest one.
 * @param {Scene} scene
 * @param {(typeof STEP_KEYS)[number]} key
 * @param {string} value
 * @returns {Found}
 */
function findStep({ game, steps }, key, value) {
  if (key === "at" && value === "start") return { step: steps[0] };
  if (key === "at" && value === "end") return { step: steps[steps.length - 1] };
  /** @type {(step: Step, reason: string) => Found} */
  const instead = (step, reason) => ({ step, note: `${reason} This is ${nameOf(step)}.` });
  if (key === "at" || !/^-?\d+$/.test(value)) return instead(steps[0], `“${value}” names no step.`);

  const number = Number(value);
  const numbered = steps.filter((step) => step[key]);
  const nearest = numbered.find((step) => Number(step[key]) >= number) ?? numbered.at(-1);
  if (nearest?.[key] === number) return { step: nearest };
  // Calls come before moves.
  const step = nearest ?? (key === "call" ? steps[0] : steps[steps.length - 1]);
  if (game.part !== null) return instead(step, `This part of the game has no ${key} ${value}.`);
  const length = `${game.unplayed > 0 ? "stops after" : "has"} ${counted(numbered.length, key)}`;
  return instead(step, `There is no ${key} ${value}: the game ${length}.`);
}
