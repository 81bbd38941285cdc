// A violation or a mistake, with the lines that it points at.

import { button, withCode } from "./dom.js";
import { Refusal } from "./engine.js";
import { shortName } from "./texts.js";

/** @typedef {(label: Label) => (() => void) | undefined} Lead What a click on a label does, if anything. */

/** @type {(label: Label, kind: string, lead: Lead) => HTMLElement} */
function excerpt(label, kind, lead) {
  const parts = [
    html("span", { class: "line faint" }, label.range.from.line + 1),
    html("code", {}, label.before, html("mark", {}, label.marked || " "), label.after),
    label.words !== "" && html("span", { class: "words" }, withCode(label.words)),
  ];
  const act = lead(label);
  const attributes = { class: `excerpt ${kind}` };
  return act ? button({ ...attributes, title: `Go to ${shortName(label.file)}` }, act, parts) : html("div", attributes, parts);
}

/** @type {(diagnostic: Diagnostic, lead: Lead) => HTMLElement} */
export function diagnostic({ warns, rule, message, help, labels, notes }, lead) {
  /** @type {(title: string, file: string) => HTMLElement} */
  const heading = (title, file) =>
    html("h4", {}, capitalised(title), !title.endsWith(file) && html("span", { class: "faint place" }, title && " · ", shortName(file)));
  const byFile = [...Map.groupBy(labels, (label) => label.file)].map(([file, own]) => [
    heading("", file),
    own.toSorted((a, b) => a.range.from.line - b.range.from.line || a.range.from.column - b.range.from.column)
      .map((label) => excerpt(label, label === labels[0] ? "main" : "cause", lead)),
  ]);
  return html("article", { class: classes({ expected: warns }) },
    html("h3", {}, rule !== null && [html("code", {}, rule), ": "], withCode(message)),
    byFile,
    help !== null && html("p", { class: "lines" }, withCode(help)),
    notes.map(({ title, label, drawing }) => [
      heading(title, label?.file ?? ""),
      label ? excerpt(label, "rule", lead) : html("pre", {}, drawing),
    ]));
}

/**
 * Why the engine has given no answer.
 * @type {(error: unknown, lead: Lead) => Child}
 */
export function trouble(error, lead) {
  if (error instanceof Refusal) return error.mistakes.map((mistake) => diagnostic(mistake, lead));
  return html("article", { class: "failure" },
    html("h3", {}, "referee has failed at this"),
    html("p", {}, "Your rules and your log are as you left them. You can try again, or go on editing."),
    html("pre", {}, error instanceof Error ? error.message : String(error)));
}
