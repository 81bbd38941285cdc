// A game's frames, each made whole with what earlier ones said, and what a board makes of them.
// This file, `elements.js` and the boards know nothing of the page around them or of its address.

/** @typedef {{message: TextId, move: number, call: number, deal: number}} Cause */
/** @typedef {{rule: number, message: TextId, effect: TextId, expected: boolean, causes: Cause[]}} Finding */
/** @typedef {Frame & {index: number, findings: Finding[], won: number[], heldBefore?: number[][], mishap?: Mishap}} Step */

/**
 * All that a board is given.
 * @typedef {object} Scene
 * @property {Game} game
 * @property {Step[]} steps
 * @property {Texts} text
 * @property {(step: Step, ...words: Children) => Child} link Makes words lead to a step.
 */

/**
 * @typedef {object} Board
 * @property {(step: Step, room: {width: number, height: number}) => Child} draw The room is in pixels.
 * @property {(step: Step) => Child} history The moves up to a step.
 * @property {(step: Step) => string} describe A step's move, in words.
 */

/** @param {Game} game */
function stepsOf(game) {
  /** @type {Step} */
  let earlier = { index: -1, findings: [], won: game.tricks?.won ?? [] };
  /** @param {StepNumber} step */
  const key = ({ move, call }) => (move ? `move ${move}` : `call ${call}`);
  const mishaps = new Map(game.mishaps?.map((mishap) => [key(mishap.step), mishap]));
  return game.frames.map((frame, index) => {
    const { hands, scores, lines, won, shown } = earlier;
    const findings = (frame.broke ?? []).map(findingOf);
    /** @type {Step} */
    const step = { hands, scores, lines, won, shown, ...frame, index, findings, heldBefore: hands, mishap: mishaps.get(key(frame)) };
    if (frame.card !== undefined) step.round ??= earlier.round;
    if (step.round !== undefined && step.round === earlier.round) step.led ??= earlier.led;
    if (frame.winner !== undefined) step.won = won.map((count, seat) => (seat === frame.winner ? count + 1 : count));
    earlier = step;
    return step;
  });
}

/** @type {(packed: PackedFinding) => Finding} */
const findingOf = ([rule, message, effect, expected, causes]) => ({
  rule,
  message,
  effect,
  expected: expected === 1,
  causes: causes.map(([message, move, call, deal]) => ({ message, move, call, deal })),
});

/**
 * Whether it has a violation, or stands in place of a bot's foul.
 * @param {Step} step
 */
const isBroken = (step) => step.findings.length > 0 || step.mishap?.is_a_foul === true;

/** @param {Step} step */
function nameOf(step) {
  if (step.move) return step.round ? `move ${step.move}, round ${step.round}` : `move ${step.move}`;
  if (step.call) return step.round ? `call ${step.call}, round ${step.round}` : `call ${step.call}`;
  return step.end ? "the end" : "the start";
}
