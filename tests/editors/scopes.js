// Prints each token of standard input with its innermost scope, as VS Code would find it.

const { readFileSync } = require("fs");
const oniguruma = require("vscode-oniguruma");
const { Registry } = require("vscode-textmate");

const wasm = readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"));
const registry = new Registry({
  onigLib: oniguruma.loadWASM(wasm).then(() => oniguruma),
  loadGrammar: async () => JSON.parse(readFileSync("rules.tmLanguage.json", "utf8")),
});

registry.loadGrammar("source.referee").then((grammar) => {
  let state = null;
  for (const line of readFileSync(0, "utf8").split("\n")) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    const shown = tokens.map(({ startIndex, endIndex, scopes }) => {
      const [text, scope] = [line.slice(startIndex, endIndex), scopes.at(-1).split(".")[0]];
      return ["source", "meta"].includes(scope) ? text : text.replace(/\S.*\S|\S/, (word) => `<${scope} ${word}>`);
    });
    console.log(shown.join(""));
    state = ruleStack;
  }
});
