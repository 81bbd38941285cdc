// Small helpers beside those of report/page/elements.js. A string only ever becomes a text node.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * An `input` or a `select`.
 * @param {string} id
 */
export const fieldById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @param {Attributes} attributes
 * @param {(event: MouseEvent) => void} act
 * @param {Children} children
 */
export function button(attributes, act, ...children) {
  const element = html("button", { type: "button", ...attributes }, children);
  element.addEventListener("click", act);
  return element;
}

/**
 * A button that is `disabled` would lose the focus.
 * @type {(element: Element, isUsable: boolean) => void}
 */
export const setUsable = (element, isUsable) => element.setAttribute("aria-disabled", String(!isUsable));

/**
 * A message, with what stands between backticks set as code.
 * @param {string} words
 */
export const withCode = (words) => words.split("`").map((part, place) => (place % 2 === 1 ? html("code", {}, part) : part));

/** @param {Children} words Nothing clears it. */
export const tellUser = (...words) => fill(byId("alert"), words);

/** @type {(milliseconds: number) => Promise<void>} */
export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/** @type {(name: string, text: string) => void} */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  // The browser reads it after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
