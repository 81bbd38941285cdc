// Elements and small pieces of English. A string only ever becomes a text node.

/** @typedef {Node | string | number | false | null | undefined | Children} Child */
/** @typedef {Child[]} Children */
/** @typedef {Record<string, string | number | false | undefined>} Attributes */

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(words: string) => string} */
const capitalised = (words) => words.charAt(0).toUpperCase() + words.slice(1);

/**
 * The parts that apply, joined.
 * @type {(separator: string, parts: (string | false | undefined)[]) => string}
 */
const joined = (separator, parts) => parts.filter(Boolean).join(separator);

/**
 * The names of the classes that apply.
 * @type {(conditions: Record<string, unknown>) => string}
 */
const classes = (conditions) => Object.keys(conditions).filter((name) => conditions[name]).join(" ");

/**
 * Children may be nested lists, and those that are false or missing are left out.
 * @param {Element} element
 * @param {Child} child
 */
function append(element, child) {
  if (Array.isArray(child)) {
    for (const inner of child) append(element, inner);
  } else if (child !== false && child !== null && child !== undefined) {
    element.append(child instanceof Node ? child : String(child));
  }
}

/** @type {(element: Element, ...children: Children) => void} */
const fill = (element, ...children) => {
  element.replaceChildren();
  append(element, children);
};

/** @type {<E extends Element>(element: E, attributes: Attributes, children: Children) => E} */
const build = (element, attributes, children) => {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  append(element, children);
  return element;
};

/** @type {(tag: string, attributes: Attributes, ...children: Children) => HTMLElement} */
const html = (tag, attributes, ...children) => build(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes: Attributes, ...children: Children) => SVGElement} */
const svg = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * Sets what stands in backticks as code.
 * @type {(words: string) => Children}
 */
const withCode = (words) => words.split(/`([^`]+)`/).map((part, place) => (place % 2 === 1 ? html("code", {}, part) : part));

/**
 * @param {string} caption
 * @param {Children} headings
 * @param {Children[]} rows
 * @param {string} [kind] The table's class.
 */
function table(caption, headings, rows, kind) {
  /** @type {(tag: string, cells: Children) => HTMLElement} */
  const row = (tag, cells) => html("tr", {}, cells.map((cell) => html(tag, {}, cell)));
  const head = html("thead", {}, row("th", headings));
  const body = html("tbody", {}, rows.map((cells) => row("td", cells)));
  return html("div", { class: "scrolls" }, html("table", { class: kind }, html("caption", {}, caption), head, body));
}
