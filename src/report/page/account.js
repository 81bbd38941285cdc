// The words around a board: about the game, about one step, and the list of violations.

const LISTED_VIOLATIONS = 300;

function heading({ game, log }) {
  const line = (title, places) => places.length > 0 && html("p", { class: "faint" }, title, places.map(text).join(" · "));
  return [
    log !== null && html("a", { href: "#" }, "← All logs"),
    html("h1", {}, text(game.title), html("span", { class: "faint" }, ` as ${text(game.name)}`)),
    game.part !== null && html("p", { class: "notice" }, `This is a part of the game: ${text(game.part)}.`),
    line("", game.givens),
    line("Final result: ", game.ending),
    game.problems.map((problem) => html("p", { class: "bad" }, text(problem))),
  ];
}

function account(view, step) {
  const title = capitalised(nameOf(step)) + (step.move || step.call ? `: ${view.board.describe(step)}` : "");
  return [
    html("h2", {}, title),
    step.could !== undefined && html("p", {}, capitalised(text(step.could))),
    step.findings.map((finding) => article(view, finding)),
    step.more && html("p", { class: "bad" }, `And ${counted(step.more, "more violation")}.`),
    step.noted !== undefined && html("p", { class: "faint" }, "Newly remembered: ", text(step.noted)),
  ];
}

function article({ game, steps, link }, { rule, message, effect, expected, causes }) {
  const { name, doc, condition, place } = game.rules[rule];
  const cause = ({ message, move, call }) => {
    const step = steps.find((step) => (move ? step.move === move : call ? step.call === call : keyOf(step)[1] === "start"));
    const elsewhere = move ? `move ${move}` : call ? `call ${call}` : "the start";
    const words = text(message).replace(`${elsewhere} `, (own, at) => (at === 0 ? "it " : own));
    return html("li", {}, step ? link(step, nameOf(step)) : `${elsewhere}, before this part`, ": ", words);
  };
  return html("article", { class: classes({ expected }) },
    html("h3", {}, "✕ ", html("code", {}, text(name)), ": ", text(message)),
    html("p", {}, `${capitalised(text(effect))}.`),
    expected === 1 && html("p", { class: "faint" }, "Expected: the log lists this violation in its ", html("code", {}, "expect"), " field, so it does not fail the log."),
    causes.length > 0 && [html("h4", {}, "Because of"), html("ul", {}, causes.map(cause))],
    html("h4", {}, "The rule"),
    doc !== null && html("p", { class: "lines" }, text(doc)),
    html("pre", {}, text(condition)),
    html("p", { class: "faint place" }, text(place)));
}

function violationList({ game, steps, link }) {
  const all = steps.flatMap((step) => step.findings.map((finding) => ({ step, ...finding })));
  const item = ({ step, rule, message, expected }) =>
    html("li", {}, link(step, nameOf(step)), ": ", html("code", {}, text(game.rules[rule].name)), " ", text(message),
      expected === 1 && html("span", { class: "faint" }, " (expected)"));
  const unlisted = all.length - LISTED_VIOLATIONS;
  return all.length > 0 && [
    html("h2", {}, capitalised(counted(all.length, "violation"))),
    html("ol", {}, all.slice(0, LISTED_VIOLATIONS).map(item)),
    unlisted > 0 && html("p", { class: "faint" }, `The buttons lead to the other ${unlisted}.`),
  ];
}
