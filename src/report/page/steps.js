// A game's frames, each made whole with what earlier ones said.

function stepsOf(game) {
  let earlier = { won: game.tricks?.won };
  return game.frames.map((frame, index) => {
    const { hands, scores, lines, won } = earlier;
    const step = { hands, scores, lines, won, ...frame, index, findings: (frame.broke ?? []).map(findingOf) };
    if (frame.card !== undefined && frame.round === undefined) {
      step.round = earlier.round;
      step.led ??= earlier.led;
    }
    if (frame.winner !== undefined) step.won = won.map((count, seat) => count + (seat === frame.winner));
    step.heldBefore = hands;
    earlier = step;
    return step;
  });
}

function findingOf([rule, message, effect, expected, causes]) {
  return { rule, message, effect, expected, causes: causes.map(([message, move, call]) => ({ message, move, call })) };
}

// How an address names a step.
function keyOf(step) {
  if (step.move) return ["move", step.move];
  return step.call ? ["call", step.call] : ["at", step.end ? "end" : "start"];
}

function nameOf(step) {
  const [kind, value] = keyOf(step);
  if (kind === "at") return `the ${value}`;
  return step.round ? `move ${value}, round ${step.round}` : `${kind} ${value}`;
}

function addressOf(step, log) {
  return `#${new URLSearchParams(log === null ? [keyOf(step)] : [["log", log], keyOf(step)])}`;
}
