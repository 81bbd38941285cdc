// Colours for rule files, from the grammar that the other editors use.

import { StreamLanguage } from "@codemirror/language";
import { createJavaScriptRegexEngine } from "@shikijs/engine-javascript";
import { INITIAL, Registry } from "@shikijs/vscode-textmate";
import rawGrammar from "../../../grammar/rules.tmLanguage.json";

// A longer line keeps one colour, so that typing in it stays quick.
const LONGEST_LINE = 2000;

/** @type {[scope: string, style: string][]} The first whose scope fits counts. */
const STYLES = [
  ["comment", "comment"],
  ["string", "string"],
  ["constant.numeric", "number"],
  ["constant", "atom"],
  ["storage", "keyword"],
  ["keyword.operator.referee", "operator"],
  ["keyword", "keyword"],
  ["support.type", "typeName"],
  ["entity.name", "labelName"],
  ["variable.other.definition", "labelName"],
];

const regexes = createJavaScriptRegexEngine();
const grammar = new Registry({
  onigLib: { createOnigScanner: regexes.createScanner, createOnigString: regexes.createString },
  loadGrammar: () => undefined,
}).addGrammar(/** @type {any} */ (rawGrammar));

/** @param {string[]} scopes From the outermost in. */
function styleOf(scopes) {
  const innermost = scopes[scopes.length - 1];
  return STYLES.find(([scope]) => innermost.startsWith(scope))?.[1] ?? null;
}

/** @typedef {{stack: typeof INITIAL, tokens: import("@shikijs/vscode-textmate").IToken[]}} LineState */

export const rulesLanguage = StreamLanguage.define({
  /** @returns {LineState} */
  startState: () => ({ stack: INITIAL, tokens: [] }),
  token(stream, state) {
    if (stream.sol()) {
      const line = grammar.tokenizeLine(stream.string.slice(0, LONGEST_LINE), state.stack);
      state.stack = line.ruleStack;
      state.tokens = line.tokens;
    }
    const token = state.tokens.find(({ endIndex }) => endIndex > stream.pos);
    stream.pos = Math.min(token?.endIndex ?? Infinity, stream.string.length);
    return token ? styleOf(token.scopes) : null;
  },
  languageData: { commentTokens: { line: "//" } },
});
