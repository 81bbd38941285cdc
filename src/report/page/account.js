// The words around a board: about the game, about one step, and the list of violations.

const LISTED_VIOLATIONS = 300;

/**
 * The options of the command line that changed the result, for a heading.
 * @param {string} options
 */
const withOptions = (options) => options !== "" && html("span", { class: "faint" }, " with ", html("code", {}, options));

/**
 * A mistake, a warning or an unmet expectation.
 * @param {Remark} remark
 * @param {Texts} text
 * @param {string} [subject] The log that it stands under, whose file need not be named again.
 */
function remarkOn({ warns, code, message, help, file, line }, text, subject = "") {
  const path = file === undefined ? "" : text(file);
  const place = subject.startsWith(path) ? `line ${line}` : `${path}, line ${line}`;
  return html("p", { class: "remark" },
    html("span", { class: warns ? "doubt" : "bad" }, warns && "warning ", html("code", {}, text(code)), ": ", text(message)),
    html("span", { class: "faint lines" }, line !== undefined && ` (${place})`, help !== undefined && `\nhelp: ${text(help)}`));
}

/** @type {(game: Game, text: Texts) => string} */
const titleOf = (game, text) => joined(", ", [text(game.title), game.deal !== null && `deal ${game.deal}`]);

/**
 * @param {Scene} scene
 * @param {string} options
 */
function heading({ game, text }, options) {
  /** @type {(title: string, parts: TextId[]) => Child} */
  const line = (title, parts) => parts.length > 0 && html("p", { class: "faint" }, title, parts.map(text).join(" · "));
  return [
    html("h1", {}, titleOf(game, text), html("span", { class: "faint" }, ` as ${text(game.name)}`), withOptions(options)),
    game.part !== null && html("p", { class: "notice" }, `This is a part of the game: ${text(game.part)}.`),
    line("", game.givens),
    line(game.entrants ? "The result: " : "Where the log ends: ", game.ending),
    game.remarks.map((remark) => remarkOn(remark, text, text(game.title))),
  ];
}

/**
 * @param {Scene} scene
 * @param {Board} board
 * @param {Step} step
 */
function account(scene, board, step) {
  const { text } = scene;
  return [
    html("h2", {}, joined(": ", [capitalised(nameOf(step)), board.describe(step)])),
    step.mishap && (step.mishap.is_a_foul
      ? html("article", {}, html("h3", {}, "A fault"), html("p", {}, withCode(text(step.mishap.words))))
      : html("p", { class: "doubt" }, text(step.mishap.words))),
    step.findings.map((finding) => article(scene, finding)),
    step.more !== undefined && html("p", { class: "bad" }, `And ${counted(step.more, "more violation")}.`),
    step.could !== undefined && html("p", {}, capitalised(text(step.could))),
    step.noted !== undefined && html("p", { class: "faint" }, "Newly remembered: ", text(step.noted)),
  ];
}

/**
 * @param {Scene} scene
 * @param {Cause} cause
 */
function causeItem({ steps, text, link }, { message, move, call, deal }) {
  if (deal) return html("li", {}, joined(", ", [`deal ${deal}`, move > 0 && `move ${move}`, call > 0 && `call ${call}`]), ": ", text(message));
  const step = steps.find((own) => (own.move ?? 0) === move && (own.call ?? 0) === call && !own.end);
  const name = (move && `move ${move}`) || (call && `call ${call}`) || "the start";
  const whole = text(message);
  const words = whole.startsWith(`${name} `) ? `it${whole.slice(name.length)}` : whole;
  return html("li", {}, step ? link(step, nameOf(step)) : `${name}, before this part`, ": ", words);
}

/**
 * @param {Scene} scene
 * @param {Finding} finding
 */
function article(scene, { rule, message, effect, expected, causes }) {
  const { game, text } = scene;
  const { name, doc, condition, place } = game.rules[rule];
  return html("article", { class: classes({ expected }) },
    html("h3", {}, html("code", {}, text(name)), ": ", text(message)),
    html("p", {}, `${capitalised(text(effect))}.`),
    expected && html("p", { class: "faint" }, "Expected: the log lists this violation in its ", html("code", {}, "expect"), " field, so it does not fail the log."),
    causes.length > 0 && [html("h4", {}, "Because of"), html("ul", {}, causes.map((cause) => causeItem(scene, cause)))],
    html("h4", {}, "The rule"),
    doc !== null && html("p", { class: "lines" }, text(doc)),
    html("pre", {}, text(condition)),
    html("p", { class: "faint place" }, text(place)));
}

/** @param {Scene} scene */
function violationList({ game, steps, text, link }) {
  const all = steps.flatMap((step) => step.findings.map((finding) => ({ step, ...finding })));
  const items = all.slice(0, LISTED_VIOLATIONS).map(({ step, rule, message, expected }) =>
    html("li", {}, link(step, nameOf(step)), ": ", html("code", {}, text(game.rules[rule].name)), " ", text(message),
      expected && html("span", { class: "faint" }, " (expected)")));
  return findingList("violation", items, all.length);
}

/** @param {Scene} scene */
function foulList({ steps, text, link }) {
  const all = steps.flatMap((step) => (step.mishap?.is_a_foul ? [{ step, words: step.mishap.words }] : []));
  const items = all.slice(0, LISTED_VIOLATIONS).map(({ step, words }) => html("li", {}, link(step, nameOf(step)), ": ", withCode(text(words))));
  return findingList("fault", items, all.length);
}

/** @type {(noun: string, items: HTMLElement[], count: number) => Child} */
const findingList = (noun, items, count) => count > 0 && [
  html("h2", {}, capitalised(counted(count, noun))),
  html("ol", {}, items),
  count > items.length && html("p", { class: "faint" }, `The buttons lead to the other ${count - items.length}.`),
];
