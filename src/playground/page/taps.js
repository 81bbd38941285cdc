// A double tap is one action. Its second half would hit whatever the first has brought to that spot.

const MILLISECONDS = 500;
const PIXELS = 24;

/** @type {MouseEvent | undefined} The last tap that has done something which is not to be repeated. */
let last;

/** For a tap that only aims, or takes one of many small steps. */
export function allowAnotherTap() {
  last = undefined;
}

/** @param {MouseEvent} event */
function hear(event) {
  // A key that presses a button counts no clicks.
  if (event.detail === 0) return;
  const isNear = last && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < PIXELS;
  if (last && isNear && event.timeStamp - last.timeStamp < MILLISECONDS) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.type === "click") {
    last = /** @type {Element} */ (event.target).closest("button, .shaft") ? event : undefined;
  }
}

// A list opens, and the focus moves, before the click.
addEventListener("mousedown", hear, { capture: true });
addEventListener("click", hear, { capture: true });
