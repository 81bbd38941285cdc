// The editors: for the rules, for the files that those extend, and for the log.

import { button, byId, download } from "./dom.js";
import { Editor } from "./editor.js";
import { asRuleFile, editedRuleFile } from "./work.js";

export class TextPanes {
  /** @type {Work} As it stands in the editors. An edit makes a new object. */
  work = { rules: asRuleFile(""), log: { name: "", text: "" }, original: "", others: [] };
  /** @type {NamedText[]} */
  #parents = [];
  /** @type {NamedText | undefined} */
  #shownParent;
  #logName = "";
  #rules;
  #log;
  #parent = new Editor(byId("parent-editor"), { label: "The rules that these extend" });

  /**
   * @param {import("./engine.js").Engine} engine
   * @param {() => void} onEdit
   */
  constructor(engine, onEdit) {
    /**
     * A hover or a completion that fails is not shown. The report says what is wrong.
     * @template {"hover" | "complete"} Type
     * @param {Type} type
     * @param {boolean} isLog
     */
    const asking = (type, isLog) => (/** @type {Place} */ place) =>
      engine.ask(type, { work: this.work, cursor: { ...place, is_in_the_log: isLog } }).catch(() => null);
    /** @param {Partial<Work>} changes */
    const edit = (changes) => {
      this.work = { ...this.work, ...changes };
      onEdit();
    };
    this.#rules = new Editor(byId("rules-editor"), {
      label: "The rules",
      onEdit: (text) => edit({ rules: editedRuleFile(this.work.rules, text) }),
      hover: asking("hover", false),
      complete: asking("complete", false),
    });
    this.#log = new Editor(byId("log-editor"), {
      label: "The log",
      isLog: true,
      onEdit: (text) => edit({ log: { ...this.work.log, text } }),
      hover: asking("hover", true),
    });
    byId("save-rules").addEventListener("click", () => {
      const { name, text } = this.#shownParent ?? this.work.rules;
      download(shortName(name), text);
    });
    byId("save-log").addEventListener("click", async () => {
      const [name, work] = [this.#logName, this.work];
      download(name, await engine.ask("save", { work }).catch(() => work.log.text));
    });
  }

  /** @param {Work} work */
  open(work) {
    this.work = work;
    this.#parents = [];
    this.#rules.open(work.rules.text);
    this.#log.open(work.log.text);
    this.#nameLog(work.log.name);
    this.#showFile(undefined);
  }

  /** @param {Check} check */
  mark({ marks, parents, log, log_name: logName }) {
    this.#nameLog(logName);
    this.#rules.mark(marks);
    this.#log.mark(log?.marks ?? []);
    this.#parents = parents;
    this.#drawTabs();
  }

  hasParents() {
    return this.#parents.length > 0;
  }

  /** @param {string} file */
  has(file) {
    return file === this.#logName || [this.work.rules, ...this.#parents].some(({ name }) => name === file);
  }

  /** @param {{file: string, range: TextRange}} label */
  select({ file, range }) {
    if (file === this.#logName) return this.#log.select(range);
    const parent = file === this.work.rules.name ? undefined : this.#parents.find(({ name }) => name === file);
    this.#showFile(parent);
    return (parent ? this.#parent : this.#rules).select(range);
  }

  /** @param {string} name */
  #nameLog(name) {
    this.#logName = name;
    fill(byId("log-name"), name);
  }

  /** @param {NamedText | undefined} parent Nothing, for the user's own rules. */
  #showFile(parent) {
    if (parent && parent.text !== this.#shownParent?.text) this.#parent.open(parent.text);
    this.#shownParent = parent;
    byId("rules-editor").hidden = parent !== undefined;
    byId("parent-editor").hidden = parent === undefined;
    this.#drawTabs();
  }

  #drawTabs() {
    const hadFocus = byId("rule-files").contains(document.activeElement);
    /** @type {(parent: NamedText | undefined, words: string) => HTMLElement} */
    const tab = (parent, words) => button({ "aria-pressed": String(parent?.name === this.#shownParent?.name) }, () => this.#showFile(parent), words);
    fill(byId("rule-files"), tab(undefined, this.work.rules.name), this.#parents.map((parent) => tab(parent, `${shortName(parent.name)} (read only)`)));
    if (hadFocus) /** @type {HTMLElement} */ (byId("rule-files").querySelector("[aria-pressed=true]"))?.focus();
  }
}

/** @param {string} file */
export const shortName = (file) => file.slice(file.lastIndexOf("/") + 1);
