// A text in CodeMirror. Its marks, hovers and completions all come from the engine.

import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { StreamLanguage, bracketMatching, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { rust } from "@codemirror/legacy-modes/mode/rust";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightSpecialChars, hoverTooltip, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { rulesLanguage } from "./colours.js";
import { withCode } from "./dom.js";

/** @typedef {import("@codemirror/state").Text} Lines */
/** @typedef {import("@codemirror/state").Extension} Extension */

/**
 * @typedef {object} EditorOptions
 * @property {string} label
 * @property {boolean} [isLog]
 * @property {(text: string) => void} [onEdit] Without it, the text can only be read.
 * @property {(place: Place) => Promise<Answers["hover"]>} [hover]
 * @property {(place: Place) => Promise<Answers["complete"] | null>} [complete]
 */

// RON and JSON are close enough to Rust for its colours.
const logLanguage = StreamLanguage.define(rust);

export class Editor {
  #view;
  #extensions;

  /**
   * @param {HTMLElement} parent
   * @param {EditorOptions} options
   */
  constructor(parent, { label, isLog, onEdit, hover, complete }) {
    this.#extensions = [
      isLog ? logLanguage : rulesLanguage,
      syntaxHighlighting(classHighlighter),
      lintGutter(),
      lineNumbers(),
      highlightSpecialChars(),
      bracketMatching(),
      history(),
      indentUnit.of("    "),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorState.readOnly.of(!onEdit),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) onEdit?.(update.state.doc.toString());
      }),
      hover ? hovers(hover) : [],
      complete ? completions(complete) : [],
    ];
    this.#view = new EditorView({ parent });
  }

  /**
   * This is no edit, and undo does not lead back from it to the earlier text.
   * @param {string} doc
   */
  open(doc) {
    this.#view.setState(EditorState.create({ doc, extensions: this.#extensions }));
    this.#view.scrollDOM.scrollTop = 0;
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    const { state } = this.#view;
    const diagnostics = marks.map(({ range, severity, message }) => ({ ...offsets(state.doc, range), severity, message }));
    this.#view.dispatch(setDiagnostics(state, diagnostics));
  }

  /** @param {TextRange} range */
  select(range) {
    const { from, to } = offsets(this.#view.state.doc, range);
    this.#view.dispatch({ selection: { anchor: from, head: to }, effects: EditorView.scrollIntoView(from, { y: "nearest", yMargin: 60 }) });
    this.#view.focus();
    this.#view.dom.scrollIntoView({ block: "nearest" });
  }
}

/** @type {(doc: Lines, range: TextRange) => {from: number, to: number}} */
function offsets(doc, { from, to }) {
  /** @param {Place} place */
  const offset = ({ line, column }) => {
    const own = doc.line(Math.min(line + 1, doc.lines));
    return Math.min(own.from + column, own.to);
  };
  return { from: offset(from), to: Math.max(offset(from), offset(to)) };
}

/** @type {(doc: Lines, offset: number) => Place} */
function placeOf(doc, offset) {
  const line = doc.lineAt(offset);
  return { line: line.number - 1, column: offset - line.from };
}

/**
 * The little Markdown that hovers have: paragraphs, code in them, and blocks of code.
 * @param {string} markdown
 */
function explanation(markdown) {
  const parts = markdown.split(/^```.*$/m).map((part, place) => (place % 2 === 1
    ? html("pre", {}, part.trim())
    : part.trim().split("\n\n").filter(Boolean).map((paragraph) => html("p", {}, withCode(paragraph)))));
  return html("div", { class: "explanation" }, parts);
}

/** @type {(ask: NonNullable<EditorOptions["hover"]>) => Extension} */
const hovers = (ask) => hoverTooltip(async ({ state: { doc } }, offset) => {
  const hover = await ask(placeOf(doc, offset));
  if (!hover) return null;
  const { from, to } = offsets(doc, hover.range);
  return { pos: from, end: to, create: () => ({ dom: explanation(hover.markdown) }) };
}, { hideOnChange: true });

/** @type {(ask: NonNullable<EditorOptions["complete"]>) => Extension} */
const completions = (ask) => autocompletion({
  icons: false,
  // Enter starts a new line, unless an arrow has chosen from the list.
  selectOnOpen: false,
  override: [async (context) => {
    // After most spaces a list would only be in the way.
    const isWanted = context.explicit || context.matchBefore(/[\p{L}_.]|^(override|drop)( \w+)? /u);
    const answer = isWanted ? await ask(placeOf(context.state.doc, context.pos)) : null;
    if (!answer) return null;
    const options = answer.choices.map(({ label, detail, doc }) => ({
      label,
      detail: detail ?? undefined,
      info: doc === null ? undefined : () => explanation(doc),
    }));
    return { from: offsets(context.state.doc, answer.range).from, options, validFor: /^[\p{L}\p{N}_]*$/u };
  }],
});
