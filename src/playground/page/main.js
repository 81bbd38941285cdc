// Joins the parts: which work is open, and which of Edit, Ask and Play is on the screen.

// This comes first, as it copies the page before anything is drawn.
import { copyLink, offerLink, saveAsPage, workInLink, workInPage } from "./sending.js";

import { comparing } from "./comparing.js";
import { trouble } from "./diagnostics.js";
import { button, byId, fieldById, setUsable, tellUser, withCode } from "./dom.js";
import { drafts, titledDrafts } from "./drafts.js";
import { Engine } from "./engine.js";
import firstLook from "./first-look.json";
import { unpacked } from "./packing.js";
import { Play } from "./play.js";
import { Question } from "./questions.js";
import { Report } from "./report.js";
import { simulating } from "./simulating.js";
import { TextPanes } from "./texts.js";
import { drawTip } from "./tip.js";
import { remember, rememberWithoutLink, visit } from "./visit.js";
import { builtInWork, gameIn, isParentOf, isRuleFile, textOf, variantOf, workOfFiles } from "./work.js";

/** @type {Mode[]} */
const MODES = ["edit", "ask", "play"];
const LONGEST_NAME = 60;
/** @type {Visit} */
const OF_OTHER_WORK = { draft: undefined, game: undefined, players: undefined, isPracticeStopped: undefined, compare: undefined, simulate: undefined };
const NOT_SAVED = "This browser has not saved your last changes, as it is full or keeps nothing. Download the rules and the log before you leave.";

// Opening something must not be stopped with a slow report, so it has an engine of its own.
const [editing, opening] = [new Engine(), new Engine()];
const texts = new TextPanes(editing, noteEdit);
const report = new Report(editing, texts, offerRules, (check) => {
  drawTip(texts, check);
  playersAllowed = check.players ?? playersAllowed;
  drawPlayerCounts();
});
const questions = [new Question("simulate", texts, simulating), new Question("compare", texts, comparing)];
const playerCounts = [fieldById("ask-players"), fieldById("play-players")];
const play = new Play((label) => {
  if (!texts.has(label.file)) return undefined;
  return () => {
    showMode("edit");
    texts.select(label);
  };
}, choosePlayers);
/** @type {Check["players"] | undefined} */
let playersAllowed;
/** @type {string[]} */
let builtInGames = [];
let isUnsaved = false;
/** @type {{id?: string, name?: string}} The draft that is in the editors. After Back, the visit may name another. */
let openDraft = {};
/** Whether the work has come by a link or with the page, and is no draft yet. */
let isSent = false;

function noteEdit() {
  keepAsDraft();
  report.refresh();
  for (const question of questions) question.noteEdit();
}

function keepAsDraft() {
  try {
    openDraft.id = drafts.save({ work: texts.work, name: openDraft.name }, openDraft.id);
    if (isUnsaved) tellUser();
    isUnsaved = isSent = false;
    if (openDraft.id !== visit().draft) rememberWithoutLink({ draft: openDraft.id, game: undefined });
  } catch {
    isUnsaved = true;
    tellUser(NOT_SAVED);
  }
  drawPicker();
}

/** Whether the work is safe, or the user does not mind losing it. What was sent becomes a draft. */
function mayLeaveWork() {
  const isKept = () => drafts.list().some(({ value }) => JSON.stringify(value.work) === JSON.stringify(texts.work));
  try {
    if (isSent && !isKept()) drafts.save({ work: texts.work });
  } catch {
    isUnsaved = true;
  }
  return !isUnsaved || confirm("This browser has not saved the rules and the log. Leave them?");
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
  const own = titledDrafts().map(({ id, title }) => option(`draft ${id}`, title, id === draft));
  fill(byId("picker"),
    !draft && !game && option("", `${name} (sent to you)`, true),
    own.length > 0 && html("optgroup", { label: "Your drafts" }, own),
    html("optgroup", { label: "Games" }, builtInGames.map((title) => option(`game ${title}`, title, title === game))));
  setUsable(byId("discard"), Boolean(draft));
  document.title = `${name} · referee playground`;
}

/** @param {number | undefined} players Nothing, for the usual number. */
function choosePlayers(players) {
  remember({ players });
  drawPlayerCounts();
  for (const question of questions) question.noteEdit();
}

function drawPlayerCounts() {
  if (!playersAllowed) return;
  const { counts, usual } = playersAllowed;
  const chosen = counts.find((count) => count === visit().players) ?? usual;
  for (const list of playerCounts) {
    fill(list, counts.map((count) => html("option", { selected: count === chosen && "" }, count)));
    /** @type {HTMLElement} */ (list.parentElement).hidden = counts.length < 2;
  }
}

/** @param {Work} work The visit says already where it comes from. */
function show(work) {
  isUnsaved = false;
  isSent = !visit().draft && !visit().game;
  openDraft = { id: visit().draft, name: drafts.load(visit().draft)?.name };
  play.stopPractice();
  texts.open(work);
  for (const question of questions) question.reopen();
  report.startAfresh();
  drawPicker();
  fill(byId("tip"));
  showMode(visit().mode ?? "edit");
}

/**
 * @param {Work} work
 * @param {Visit} origin With neither a draft nor a game, the work becomes a new draft.
 */
function switchTo(work, origin) {
  if (!mayLeaveWork()) return drawPicker();
  tellUser();
  rememberWithoutLink({ ...OF_OTHER_WORK, hasTip: origin.game === firstLook.game, ...origin });
  show(work);
  if (!origin.draft && !origin.game) keepAsDraft();
  return undefined;
}

/** @param {string} choice A value of the picker. */
async function pick(choice) {
  const [kind, name] = choice.split(" ");
  const work = kind === "game" ? await builtInWork(opening, name) : drafts.load(name)?.work;
  if (work) switchTo(work, kind === "game" ? { game: name } : { draft: name });
  else drawPicker();
}

/** @param {string} name The rules that the log names. */
function offerRules(name) {
  if (!builtInGames.includes(name)) return "Open its rule file to have it judged by that.";
  const open = async () => switchTo({ ...await builtInWork(opening, name), log: texts.work.log }, {});
  return button({ class: "plain" }, guarded(open), `Use the rules of ${name}`);
}

/** @param {Work} work */
async function hasBuiltInRules({ rules }) {
  const name = gameIn(rules.text);
  return builtInGames.includes(name) && (await builtInWork(opening, name)).rules.text === rules.text;
}

async function startVariant() {
  const { work } = texts;
  switchTo(variantOf(work, await hasBuiltInRules(work)), { mode: "edit" });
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
 * A log of another built-in game brings that game's rules, unless those would replace the user's own.
 * @param {Work} work
 */
async function withRulesFor(work) {
  const name = await hasBuiltInRules(work) && await opening.ask("wanted", { work });
  return name && builtInGames.includes(name) ? { ...await builtInWork(opening, name), log: work.log } : work;
}

function nameDraft() {
  const name = prompt("A name for this draft:", openDraft.name ?? "");
  if (name === null) return;
  openDraft.name = name.trim().slice(0, LONGEST_NAME);
  keepAsDraft();
}

async function showLicences() {
  fill(byId("licence-texts"), await unpacked(byId("licences").textContent, Infinity).text());
  /** @type {HTMLDialogElement} */ (byId("licence-dialog")).showModal();
}

async function discardDraft() {
  if (!openDraft.id || !confirm(`Delete this draft of ${gameIn(texts.work.rules.text)}? That cannot be undone.`)) return;
  drafts.delete(openDraft.id);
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
  const known = game ? await builtInWork(opening, game) : drafts.load(draft)?.work;
  if (known) return show(known);

  remember({ draft: undefined });
  const sent = await sentWork();
  if (sent) return show(sent);

  const [latest] = drafts.list();
  rememberWithoutLink(latest ? { draft: latest.id } : { game: firstLook.game, hasTip: true });
  return show(latest?.value.work ?? await builtInWork(opening, firstLook.game));
}

/** @type {(act: () => Promise<unknown>) => () => void} */
function guarded(act) {
  return () => act().catch((error) => tellUser(trouble(error, () => undefined)));
}

for (const mode of MODES) byId(`to-${mode}`).addEventListener("click", () => showMode(mode));
byId("picker").addEventListener("change", guarded(() => pick(fieldById("picker").value)));
byId("new-variant").addEventListener("click", guarded(startVariant));
byId("discard").addEventListener("click", guarded(discardDraft));
byId("rename").addEventListener("click", nameDraft);
byId("show-licences").addEventListener("click", guarded(showLicences));
for (const list of playerCounts) {
  list.addEventListener("change", () => {
    choosePlayers(Number(list.value));
    if (visit().mode === "play") play.restart({});
  });
}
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
  if (isUnsaved || play.isUnsaved) event.preventDefault();
});
// This also comes with a link that is opened in this tab.
addEventListener("popstate", guarded(async () => {
  if (mayLeaveWork()) await arrive();
}));

guarded(async () => {
  builtInGames = await opening.ask("games");
  await arrive();
})();
