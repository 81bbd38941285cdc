// The first thing to try, which follows what has become of its line in the rules.

import { button, byId, withCode } from "./dom.js";
import firstLook from "./first-look.json";
import { visit } from "./visit.js";

/** @type {(texts: import("./texts.js").TextPanes, check: Check) => void} */
export function drawTip(texts, { mistakes }) {
  const { name, text } = texts.work.rules;
  const lines = text.split("\n");
  const line = lines.findIndex((own) => own.startsWith(firstLook.before));
  if (!visit().hasTip || line < 0) return fill(byId("tip"));

  const column = firstLook.before.length;
  const [word] = lines[line].slice(column).split(/\s|\/\//);
  if (word !== firstLook.word && !mistakes) return fill(byId("tip"), withCode(firstLook.next));
  const range = { from: { line, column }, to: { line, column: column + word.length } };
  const showWhere = button({ class: "plain" }, () => texts.select({ file: name, range }), "Show me where");
  return fill(byId("tip"), withCode(mistakes ? firstLook.mistake : firstLook.tip), " ", showWhere);
}
