// Making a Work: from a built-in game, as a variant, from files, or from a stranger's JSON.

import firstLook from "./first-look.json";

export const LOG_NAME = "game.ron";
// More than this would make each keystroke slow.
export const MOST_BYTES = 8 << 20;

/**
 * The name on the `game` line. It is needed before the engine has answered, and for broken rules.
 * @param {string} rules
 */
export const gameIn = (rules) => rules.match(/^[ \t]*game[ \t]+([\p{L}\p{N}_-]{1,60})/mu)?.[1] ?? "untitled";

/** @type {(text: string) => NamedText} */
export const asRuleFile = (text) => ({ name: `${gameIn(text)}.rules`, text });

/**
 * A file keeps a name of its own, by which logs may know it. Any other is named after its game.
 * @type {(file: NamedText, text: string) => NamedText}
 */
export function editedRuleFile(file, text) {
  const hasOwnName = /^[^/\\]+\.rules$/i.test(file.name) && file.name !== asRuleFile(file.text).name;
  return hasOwnName ? { name: file.name, text } : asRuleFile(text);
}

/**
 * @param {import("./engine.js").Engine} engine
 * @param {string} name
 * @returns {Promise<Work>}
 */
export async function builtInWork(engine, name) {
  const { rules, log } = await engine.ask("open", { name });
  const text = name === firstLook.game ? firstLook.log : log;
  return { rules: asRuleFile(rules), log: { name: LOG_NAME, text }, original: rules, others: [] };
}

/**
 * @param {Work} work
 * @param {boolean} isBuiltIn Whether its rules are a built-in game's, unchanged.
 * @returns {Work}
 */
export function variantOf({ rules, log, others }, isBuiltIn) {
  const parent = gameIn(rules.text);
  // A name would lead the command to the built-in game, if the edited file is not at hand.
  const reference = isBuiltIn ? parent : JSON.stringify(rules.name);
  const text = `/// A variant of ${parent}.
game my-${parent} extends ${reference}

// It starts with all the rules in the other tab above${isBuiltIn ? "" : ", so download both"}.
// Type \`override \` to change a part, or \`drop \` to remove one.

`;
  return { rules: asRuleFile(text), log, original: text, others: isBuiltIn ? others : [rules, ...others] };
}

/**
 * Unlike `File.text`, a FileReader also reads UTF-16 that has a byte-order mark.
 * @param {File} file
 * @returns {Promise<NamedText>}
 */
export function textOf(file) {
  return new Promise((resolve, reject) => {
    if (file.size > MOST_BYTES) throw new Error(`${file.name} is larger than ${MOST_BYTES >> 20} MiB. \`referee check\` reads larger files.`);
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve({ name: file.name, text: String(reader.result).replace(/\r\n?/g, "\n") }));
    reader.addEventListener("error", () => reject(new Error(`${file.name} cannot be read. If it is a folder, open the files in it.`)));
    reader.readAsText(file);
  });
}

/** @param {NamedText} file */
export const isRuleFile = ({ name, text }) => /\.rules$/i.test(name) || /^game \S+ (plays|extends) /m.test(text);

/** @type {(child: NamedText, file: NamedText) => boolean} */
export function isParentOf(child, file) {
  const parent = child.text.match(/^[ \t]*game\s+\S+\s+extends\s+"?(?:[^"\n]*\/)?([^"\s]+)/m)?.[1];
  return file !== child && (parent === file.name || `${parent}.rules` === file.name);
}

/**
 * Of several rule files, the first that no other extends goes into the editor. It brings those that it extends.
 * @param {NamedText[]} files
 * @param {NamedText} log
 * @returns {{work: Work, unused: NamedText[]}}
 */
export function workOfFiles(files, log) {
  const main = files.find((file) => !files.some((child) => isParentOf(child, file))) ?? files[0];
  const chain = new Set([main]);
  for (const child of chain) {
    const parent = files.find((file) => isParentOf(child, file));
    if (parent) chain.add(parent);
  }
  const work = { rules: editedRuleFile(main, main.text), log, original: main.text, others: [...chain].slice(1) };
  return { work, unused: files.filter((file) => !chain.has(file)) };
}

/**
 * Takes only the fields of a Work, and throws if one is missing.
 * @param {any} value
 * @returns {Work}
 */
export function checkedWork({ rules, log, original, others }) {
  /** @param {unknown} value */
  const string = (value) => {
    if (typeof value !== "string") throw new TypeError("a text is missing");
    return value.replace(/\r\n?/g, "\n");
  };
  /** @type {(file: any) => NamedText} */
  const file = ({ name, text }) => ({ name: string(name).slice(-100), text: string(text) });
  return { rules: editedRuleFile(file(rules), string(rules.text)), log: file(log), original: string(original), others: others.map(file) };
}

/** @type {(a: Work, b: Work) => boolean} */
export const hasTheSameRules = (a, b) => JSON.stringify([a.rules, a.others]) === JSON.stringify([b.rules, b.others]);
