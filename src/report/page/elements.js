// The page's data, and elements made from it. A string only ever becomes a text node.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const text = (place) => data.texts[place];
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const capitalised = (words) => words[0].toUpperCase() + words.slice(1);

// Children may be nested lists, and those that are false or missing are left out.
function fill(element, ...children) {
  const kept = children.flat(Infinity).filter((child) => child !== false && child != null);
  element.replaceChildren(...kept);
  return element;
}

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, children);
}

const html = (tag, attributes, ...children) => build(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// The names of the classes that apply.
const classes = (conditions) => Object.keys(conditions).filter((name) => conditions[name]).join(" ");

function table(caption, headings, rows) {
  const row = (tag, cells) => html("tr", {}, cells.map((cell) => html(tag, {}, cell)));
  const body = html("tbody", {}, rows.map((cells) => row("td", cells)));
  const head = html("thead", {}, row("th", headings));
  return html("div", { class: "scrolls" }, html("table", {}, html("caption", {}, caption), head, body));
}
