// The totals and the list of logs, on a folder's page. The address holds the list's filters and order.

const LOGS_AT_ONCE = 100;
const FILTERS = ["name", "status", "rule"];
const WARNED = "with warnings";
/** @type {Record<string, string>} The class of each status, from the worst to the best. */
const STATUSES = { "failed": "bad", "error": "bad", "not checked": "bad", "nothing to check": "doubt", "skipped": "doubt", "passed": "good" };

/** @param {Row} row */
const rulesOf = (row) => (row.rules === undefined ? "" : text(row.rules));
/** @param {Row} row */
const isWarned = (row) => row.remarks?.some((remark) => remark.warns) ?? false;
/** @param {Row} row */
const violationsIn = (row) => (row.broken ?? []).reduce((sum, [, count]) => sum + count, 0);
/** @param {Row} row */
const rankOf = (row) => Object.keys(STATUSES).indexOf(row.status);

/** @type {Record<string, (a: Row, b: Row) => number>} By column. Logs that tie stay in the order of their paths. */
const ORDERS = {
  log: () => 0,
  status: (a, b) => rankOf(a) - rankOf(b) || Number(isWarned(b)) - Number(isWarned(a)),
  rules: (a, b) => rulesOf(a).localeCompare(rulesOf(b)),
  findings: (a, b) => violationsIn(b) - violationsIn(a),
};

// What the address asks of the list.
function listWanted() {
  const address = currentAddress();
  const order = address.get("sort") ?? "";
  return {
    name: (address.get("name") ?? "").trim().toLowerCase(),
    status: address.get("status"),
    rule: address.get("rule"),
    order: Object.hasOwn(ORDERS, order) ? order : "status",
    isReversed: address.has("reversed"),
    shown: Math.max(LOGS_AT_ONCE, Number(address.get("shown")) || 0),
  };
}

/** @param {Row[]} rows */
function rowsWanted(rows) {
  const { name, status, rule, order, isReversed } = listWanted();
  const matching = rows.filter((row) =>
    (!status || row.status === status || (status === WARNED && isWarned(row)))
    && (!rule || row.broken?.some(([own]) => text(own) === rule))
    && [row.name, rulesOf(row)].some((own) => own.toLowerCase().includes(name)));
  matching.sort(ORDERS[order]);
  return isReversed ? matching.reverse() : matching;
}

/** @param {Row} row */
function cellsOf(row) {
  const { name, status, broken = [], expected, remarks = [], game } = row;
  const counts = broken.map(([rule, count]) => (count > 1 ? `${text(rule)} × ${count}` : text(rule)));
  return [
    game === undefined ? name : html("a", { href: addressOfLog(name), id: `game-${game}` }, name),
    html("span", { class: STATUSES[status] }, status),
    rulesOf(row),
    [
      joined(", ", [...counts, expected !== undefined && counted(expected, "expected violation")]),
      status === "skipped" && "another game than --rules is for",
      status === "not checked" && "its rules have mistakes",
      remarks.map((remark) => remarkOn(remark, text, name)),
    ],
  ];
}

/** @type {(words: string, attributes: Attributes, act: () => void) => HTMLElement} */
const button = (words, attributes, act) => {
  const element = html("button", { type: "button", ...attributes }, words);
  element.addEventListener("click", act);
  return element;
};

/**
 * @param {Overview} folder
 * @param {Record<string, string>} changes To the address.
 */
function changeList(folder, changes) {
  history.replaceState(history.state, "", addressWith({ ...changes, log: "" }));
  const focused = document.activeElement?.id;
  drawList(folder);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** @param {Overview} folder */
function drawList(folder) {
  for (const filter of FILTERS) {
    const wanted = currentAddress().get(filter) ?? "";
    if (fieldById(filter).value !== wanted) fieldById(filter).value = wanted;
  }
  const { order, isReversed, shown } = listWanted();
  const headings = Object.keys(ORDERS).map((own) => {
    const arrow = isReversed ? " ▴" : " ▾";
    const sort = () => changeList(folder, { sort: own, reversed: own === order && !isReversed ? "yes" : "" });
    return button(capitalised(own) + (own === order ? arrow : ""), { id: `by-${own}`, class: "plain" }, sort);
  });
  const rows = rowsWanted(folder.rows);
  const caption = `${Math.min(shown, rows.length)} of ${counted(rows.length, "log")}`;
  const showMore = () => {
    changeList(folder, { shown: String(shown + LOGS_AT_ONCE) });
    const first = byId("logs").querySelectorAll("tbody tr")[shown];
    /** @type {HTMLElement} */ (first.querySelector("a") ?? build(first, { tabindex: -1 }, [])).focus();
  };
  fill(byId("logs"),
    table(caption, headings, rows.slice(0, shown).map(cellsOf)),
    shown < rows.length && button("Show more", { id: "more" }, showMore));
}

/** @param {Overview} folder */
function ruleTable(folder) {
  const rows = folder.rules.map(([rule, { violations, logs }]) => {
    const choose = () => {
      changeList(folder, { rule: text(rule), name: "", status: "", shown: "" });
      byId("list").scrollIntoView();
      byId("list").focus({ preventScroll: true });
    };
    return [button(text(rule), { class: "plain" }, choose), violations.toLocaleString("en"), logs.toLocaleString("en")];
  });
  return rows.length > 0 && table("By rule", ["Rule", "Violations", "Logs"], rows);
}

/**
 * Draws all that no filter changes.
 * @param {Overview} folder
 * @returns {List}
 */
function openFolder(folder) {
  const { rows, rule_files: files, rule_remarks: remarks, left_out: leftOut } = folder;
  const warned = rows.filter(isWarned).length;
  fill(byId("overview"),
    html("h1", {}, text(folder.title), withOptions(text(data.options))),
    html("p", { id: "totals" }, text(folder.totals)),
    warned > 0 && html("p", { class: "notice" }, `${counted(warned, "log")} with warnings`),
    files.length > 0 && html("p", { class: "faint place" }, `rules: ${files.map(text).join(", ")}`),
    remarks.length > 0 && [html("h2", {}, "In the rule files"), remarks.map((remark) => remarkOn(remark, text))]);
  fill(byId("rules"), ruleTable(folder));
  fill(byId("left-out"), leftOut > 0 && [
    `This page holds ${counted(data.games.length, "game")} with a finding, and only lists the other ${leftOut.toLocaleString("en")}. `,
    html("code", {}, "referee explain LOG --html FILE"),
    " makes a page for any of them.",
  ]);

  append(byId("status"), [...Object.keys(STATUSES), WARNED].map((status) => html("option", {}, status)));
  append(byId("rule"), folder.rules.map(([rule]) => html("option", {}, text(rule))));
  byId("filters").addEventListener("input", () => {
    const filters = Object.fromEntries(FILTERS.map((filter) => [filter, fieldById(filter).value]));
    changeList(folder, { ...filters, shown: "" });
  });
  return { draw: () => drawList(folder), way: "All logs" };
}
