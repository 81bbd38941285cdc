// Joins the parts: which work is open, and which of Edit, Ask and Play is on the screen.

// This comes first, as it copies the page before anything is drawn.
import { copyLink, offerLink, saveAsPage, workInLink, workInPage } from "./sending.js";

import { trouble } from "./diagnostics.js";
import { button, byId, fieldById, tellUser, withCode } from "./dom.js";
import { deleteDraft, listDrafts, loadDraft, saveDraft } from "./drafts.js";
import { Engine } from "./engine.js";
import firstLook from "./first-look.json";
import { Play } from "./play.js";
import { connectQuestions } from "./questions.js";
import { Report } from "./report.js";
import { TextPanes } from "./texts.js";
import { remember, rememberWithoutLink, visit } from "./visit.js";
import { builtInWork, gameIn, isParentOf, isRuleFile, textOf, variantOf, workOfFiles } from "./work.js";

/** @type {Mode[]} */
const MODES = ["edit", "ask", "play"];
const NOT_SAVED = "This browser has not saved your last changes, as it is full or keeps nothing. Download the rules and the log before you leave.";

// Opening something must not be stopped with a slow report, so it has an engine of its own.
const [editing, opening] = [new Engine(), new Engine()];
const texts = new TextPanes(editing, noteEdit);
const report = new Report(editing, texts, offerRules);
const questions = connectQuestions(texts);
const play = new Play((label) => {
  if (!texts.has(label.file)) return undefined;
  return () => {
    showMode("edit");
    texts.select(label);
  };
});
/** @type {string[]} */
let builtInGames = [];
let isUnsaved = false;
/** @type {string | undefined} The draft that is in the editors. After Back, the visit may name another. */
let openDraft;

function noteEdit() {
  keepAsDraft();
  if (byId("tip").hasChildNodes() && firstThingToTry() < 0) fill(byId("tip"), firstLook.next);
  report.refresh();
  for (const question of questions) question.noteEdit();
}

function keepAsDraft() {
  const earlier = visit().draft;
  try {
    openDraft = saveDraft(texts.work, openDraft);
    if (isUnsaved) tellUser();
    isUnsaved = false;
    if (openDraft !== earlier) rememberWithoutLink({ draft: openDraft, game: undefined });
  } catch {
    isUnsaved = true;
    tellUser(NOT_SAVED);
  }
  if (visit().draft !== earlier || !document.title.startsWith(`${gameIn(texts.work.rules.text)} `)) drawPicker();
}

/** @param {Mode} mode */
function showMode(mode) {
  remember({ mode });
  document.body.dataset.mode = mode;
  byId("workbench").hidden = mode === "play";
  for (const own of MODES) {
    byId(own).hidden = own !== mode;
    byId(`to-${own}`).setAttribute("aria-pressed", String(own === mode));
  }
  if (mode === "play") play.enter(texts.work);
  else play.leave();
}

function drawPicker() {
  const { draft, game } = visit();
  const name = gameIn(texts.work.rules.text);
  /** @type {(value: string, title: string, isOpen: boolean) => HTMLElement} */
  const option = (value, title, isOpen) => html("option", { value, selected: isOpen && "" }, title);
  const drafts = listDrafts().map(({ id, title }) => option(`draft ${id}`, title, id === draft));
  fill(byId("picker"),
    !draft && !game && option("", `${name} (sent to you)`, true),
    drafts.length > 0 && html("optgroup", { label: "Your drafts" }, drafts),
    html("optgroup", { label: "Games" }, builtInGames.map((own) => option(`game ${own}`, own, own === game))));
  byId("discard").hidden = !draft;
  document.title = `${name} · referee playground`;
}

/** Its line in the rules, or -1 once it has been done. */
const firstThingToTry = () => texts.work.rules.text.split("\n").findIndex((line) => line.startsWith(firstLook.before + firstLook.word));

function drawTip() {
  const { name } = texts.work.rules;
  const line = firstThingToTry();
  const column = firstLook.before.length;
  const range = { from: { line, column }, to: { line, column: column + firstLook.word.length } };
  const showWhere = button({ class: "plain" }, () => texts.select({ file: name, range }), "Show me where");
  fill(byId("tip"), visit().game === firstLook.game && line >= 0 && [withCode(firstLook.tip), " ", showWhere]);
}

/** @param {Work} work The visit says already where it comes from. */
function show(work) {
  isUnsaved = false;
  openDraft = visit().draft;
  texts.open(work);
  for (const question of questions) question.clear();
  report.startAfresh();
  drawPicker();
  drawTip();
  showMode(visit().mode ?? "edit");
}

const mayLeaveWork = () => !isUnsaved || confirm("Your last changes are not saved. Leave them?");

/**
 * @param {Work} work
 * @param {Visit} origin With neither a draft nor a game, the work becomes a new draft.
 */
function switchTo(work, origin) {
  if (!mayLeaveWork()) return drawPicker();
  tellUser();
  rememberWithoutLink({ draft: undefined, game: undefined, sitting: undefined, ...origin });
  show(work);
  if (!origin.draft && !origin.game) keepAsDraft();
  return undefined;
}

/** @param {string} choice A value of the picker. */
async function pick(choice) {
  const [kind, name] = choice.split(" ");
  const work = kind === "game" ? await builtInWork(opening, name) : loadDraft(name);
  if (work) switchTo(work, kind === "game" ? { game: name } : { draft: name });
  else drawPicker();
}

/** @param {string} name The rules that the log names. */
function offerRules(name) {
  if (!builtInGames.includes(name)) return "Open its rule file to have it judged by that.";
  const open = async () => switchTo({ ...await builtInWork(opening, name), log: texts.work.log }, {});
  return button({ class: "plain" }, guarded(open), `Use the rules of ${name}`);
}

async function startVariant() {
  const { work } = texts;
  const name = gameIn(work.rules.text);
  const isBuiltIn = builtInGames.includes(name) && (await builtInWork(opening, name)).rules.text === work.rules.text;
  switchTo(variantOf(work, isBuiltIn), { mode: "edit" });
  const end = { line: Infinity, column: 0 };
  texts.select({ file: texts.work.rules.name, range: { from: end, to: end } });
}

/** @param {File[]} files */
async function openFiles(files) {
  const all = await Promise.all(files.map(textOf)).catch((error) => tellUser(withCode(error.message)));
  if (!all) return;
  const ruleFiles = withTheirOrphan(all.filter(isRuleFile));
  const [log = texts.work.log, ...moreLogs] = all.filter((file) => !isRuleFile(file));
  const { work, unused } = ruleFiles.length > 0 ? workOfFiles(ruleFiles, log) : { work: await withRulesFor({ ...texts.work, log }), unused: [] };
  switchTo(work, { mode: "edit" });
  const leftOut = [...unused, ...moreLogs].map(({ name }) => name);
  if (leftOut.length === 0) return;
  tellUser(`Not opened: ${leftOut.join(", ")}. The playground takes one game and one log file at a time. `,
    withCode("`referee check` takes whole folders. "), isUnsaved && NOT_SAVED);
}

/**
 * A variant that was opened without the file that it extends stays open when that follows.
 * @param {NamedText[]} files
 */
function withTheirOrphan(files) {
  const { rules, others } = texts.work;
  const lacksItsParent = others.length === 0 && !texts.hasParents();
  const isOpenedAgain = files.some(({ name }) => name === rules.name);
  return lacksItsParent && !isOpenedAgain && files.some((file) => isParentOf(rules, file)) ? [rules, ...files] : files;
}

/** A playtester could do nothing about a mistake in the rules. */
async function saveForAPlaytester() {
  const { work } = texts;
  const { mistakes } = await opening.ask("check", { work: { ...work, log: { name: "", text: "" } } });
  if (mistakes) tellUser("These rules have a mistake, so nobody could play them. Mend it first, or use “Share a link”.");
  else await saveAsPage(work);
}

/**
 * A log of another built-in game brings that game's rules.
 * @param {Work} work
 */
async function withRulesFor(work) {
  const name = await opening.ask("wanted", { work });
  return name && builtInGames.includes(name) ? { ...await builtInWork(opening, name), log: work.log } : work;
}

async function discardDraft() {
  if (!openDraft || !confirm(`Delete this draft of ${gameIn(texts.work.rules.text)}? That cannot be undone.`)) return;
  deleteDraft(openDraft);
  await pick(`game ${firstLook.game}`);
}

/** Work that has come in the address, or with the page. */
async function sentWork() {
  try {
    const linked = await workInLink();
    if (linked) return linked;
  } catch {
    tellUser("This link is damaged, or has been cut short. Ask for it again. Your own work is untouched.");
    return undefined;
  }
  const work = await workInPage();
  if (work) remember({ mode: visit().mode ?? "play" });
  return work;
}

/** Shows what this entry of the history showed before, or what was sent, or the latest draft. */
async function arrive() {
  tellUser();
  const { draft, game } = visit();
  const known = game ? await builtInWork(opening, game) : draft && loadDraft(draft);
  if (known) return show(known);

  remember({ draft: undefined });
  const sent = await sentWork();
  if (sent) return show(sent);

  const [latest] = listDrafts();
  rememberWithoutLink(latest ? { draft: latest.id } : { game: firstLook.game });
  return show((latest && loadDraft(latest.id)) ?? await builtInWork(opening, firstLook.game));
}

/** @type {(act: () => Promise<unknown>) => () => void} */
function guarded(act) {
  return () => act().catch((error) => tellUser(trouble(error, () => undefined)));
}

for (const mode of MODES) byId(`to-${mode}`).addEventListener("click", () => showMode(mode));
byId("picker").addEventListener("change", guarded(() => pick(fieldById("picker").value)));
byId("new-variant").addEventListener("click", guarded(startVariant));
byId("discard").addEventListener("click", guarded(discardDraft));
byId("share").addEventListener("click", guarded(() => offerLink(texts.work)));
byId("copy").addEventListener("click", copyLink);
byId("save-page").addEventListener("click", guarded(saveForAPlaytester));
byId("open").addEventListener("click", () => byId("files").click());
byId("files").addEventListener("change", guarded(async () => {
  const files = [...fieldById("files").files ?? []];
  fieldById("files").value = "";
  if (files.length > 0) await openFiles(files);
}));
addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
// This is heard before the editors hear it, which would put a file's text in the middle of theirs.
addEventListener("drop", (event) => {
  const files = [...event.dataTransfer?.files ?? []];
  if (files.length === 0) return;
  event.preventDefault();
  event.stopPropagation();
  guarded(() => openFiles(files))();
}, { capture: true });
addEventListener("beforeunload", (event) => {
  if (isUnsaved) event.preventDefault();
});
// This also comes with a link that is opened in this tab.
addEventListener("popstate", guarded(async () => {
  if (mayLeaveWork()) await arrive();
}));

guarded(async () => {
  builtInGames = await opening.ask("games");
  await arrive();
})();
