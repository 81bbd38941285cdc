// The totals and the list of logs, on a folder's page.

const LOGS_AT_ONCE = 100;
const STATUSES = ["failed", "error", "passed"];

function drawFolder({ title, totals, rules, rows, left_out }) {
  const logs = rows.map(([name, status, rules, broken, problem, game], index) => {
    const violations = broken.reduce((sum, [, count]) => sum + count, 0);
    return { name, status, rules: text(rules) ?? "", broken, problem, game, violations, index };
  });
  const orders = {
    Log: (a, b) => a.index - b.index,
    Status: (a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status),
    Rules: (a, b) => (a.rules > b.rules) - (a.rules < b.rules),
    Violations: (a, b) => b.violations - a.violations,
  };
  const filters = byId("filters").elements;
  let [order, isReversed, shown] = ["Status", false, LOGS_AT_ONCE];

  function button(words, act, attributes = {}) {
    const element = html("button", { type: "button", ...attributes }, words);
    element.addEventListener("click", () => {
      act();
      drawLogs();
      byId(element.id)?.focus({ preventScroll: true });
    });
    return element;
  }

  function cells({ name, status, rules, broken, problem, game }) {
    const found = broken.map(([rule, count]) => (count > 1 ? `${text(rule)} × ${count}` : text(rule)));
    return [
      game === null ? name : html("a", { href: `#${new URLSearchParams({ log: name })}` }, name),
      html("span", { class: status === "passed" ? "good" : "bad" }, status),
      rules,
      [...found, text(problem)].filter(Boolean).join(", "),
    ];
  }

  function drawLogs() {
    const [name, status, rule] = [filters.name.value.toLowerCase(), filters.status.value, filters.rule.value];
    const matching = logs.filter((log) =>
      (!status || log.status === status)
      && (!rule || log.broken.some(([own]) => text(own) === rule))
      && log.name.toLowerCase().includes(name));
    matching.sort((a, b) => (isReversed ? -1 : 1) * orders[order](a, b));
    const heading = (own) => {
      const choose = () => ([order, isReversed] = [own, order === own && !isReversed]);
      return button(own + (own !== order ? "" : isReversed ? " ▴" : " ▾"), choose, { id: `by-${own.toLowerCase()}`, class: "plain" });
    };
    const caption = `${Math.min(shown, matching.length)} of ${counted(matching.length, "log")}`;
    fill(byId("logs"),
      table(caption, Object.keys(orders).map(heading), matching.slice(0, shown).map(cells)),
      shown < matching.length && button("Show more", () => (shown += LOGS_AT_ONCE), { id: "more" }));
  }

  fill(byId("folder-title"), text(title));
  fill(byId("totals"), text(totals));
  const ruleRow = ([rule, total]) => {
    const choose = () => ([filters.rule.value, shown] = [text(rule), LOGS_AT_ONCE]);
    return [button(text(rule), choose, { class: "plain" }), ...[total.violations, total.logs].map((count) => count.toLocaleString("en"))];
  };
  fill(byId("rules"), rules.length > 0 && table("By rule", ["Rule", "Violations", "Logs"], rules.map(ruleRow)));
  filters.rule.append(...rules.map(([rule]) => html("option", {}, text(rule))));
  byId("left-out").hidden = left_out === 0;
  fill(byId("left-out"),
    `This page holds the first ${counted(data.games.length, "game")} with a finding, and only lists the other ${left_out.toLocaleString("en")}. `,
    html("code", {}, "referee explain LOG --html FILE"), " makes a page for any of them.");
  byId("filters").addEventListener("submit", (event) => event.preventDefault());
  byId("filters").addEventListener("input", () => {
    shown = LOGS_AT_ONCE;
    drawLogs();
  });
  drawLogs();
}
