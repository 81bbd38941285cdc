// A tournament's page: the ranking, an example of each fault, and the list of games.

/**
 * On a phone a table has no heading, and each of its cells says what it is.
 * @type {(label: string, value: Child, isDull?: boolean) => HTMLElement}
 */
const labelled = (label, value, isDull = false) =>
  html("span", { class: classes({ labelled: true, dull: isDull }) }, html("span", { class: "label faint" }, label, " "), value);

/** @param {Tournament} tournament */
function rankingTable({ ranking: [headings, ...rows] }) {
  /** @param {string[]} row */
  const cells = ([rank, name, ...figures]) => [
    rank,
    html("b", {}, name),
    ...figures.map((figure, place) => labelled(headings[place + 2], figure, figure === "" || figure === "0")),
  ];
  return table("Ranking", headings, rows.map(cells), "ranking stacks");
}

/** @param {Example} example */
function exampleOf({ message, parts, game: place, step }) {
  const game = place === null ? undefined : data.games[place];
  const href = game && addressWith({
    log: text(game.title), deal: String(game.deal ?? ""), move: String(step.move ?? ""), call: String(step.call ?? ""), at: "",
  });
  return html("details", {},
    html("summary", {}, withCode(text(message))),
    href && html("p", {}, html("a", { href }, "See it in the game")),
    parts.map(([title, lines]) => [html("h4", {}, text(title)), html("pre", { tabindex: 0, class: classes({ drawn: text(lines).includes("│") }) }, text(lines))]));
}

/** @param {Tournament} tournament */
function faultList({ examples }) {
  const byEntrant = [...Map.groupBy(examples, (example) => example.entrant)];
  return examples.length > 0 && [
    html("h2", {}, "Faults"),
    html("p", { class: "faint" }, "Each entrant's first of each kind."),
    byEntrant.map(([entrant, own]) => html("article", {}, html("h3", {}, text(entrant)), own.map(exampleOf))),
  ];
}

/** @param {Tournament} tournament */
function drawGames({ seats, rows }) {
  const wanted = currentAddress().get("name") ?? "";
  if (fieldById("name").value !== wanted) fieldById("name").value = wanted;
  /** @param {GameRow} row */
  const isWanted = (row) => row.seats.some(({ entrant }) => text(entrant).toLowerCase().includes(wanted.trim().toLowerCase()));
  /** @type {(cell: SeatCell, seat: number) => Child} */
  const seatCell = ({ entrant, result, wins, forfeit }, seat) => labelled(text(seats[seat]), [
    text(entrant), ": ", html("b", {}, text(result)),
    wins && html("span", { class: "good" }, " ★ wins"),
    forfeit !== null && html("span", { class: "bad" }, ` forfeit, counts as ${text(forfeit)}`),
  ]);
  /** @param {GameRow} row */
  const cells = ({ game, seats }) => {
    const title = text(data.games[game].title);
    return [html("a", { href: addressOfLog(title), id: `game-${game}` }, title), ...seats.map(seatCell)];
  };
  const shown = rows.filter(isWanted);
  fill(byId("logs"), table(`${shown.length} of ${counted(rows.length, "game")}`, ["", ...seats.map(text)], shown.map(cells), "games stacks"));
}

/**
 * @param {Tournament} tournament
 * @returns {List}
 */
function openTournament(tournament) {
  const { title, notes, rows, games } = tournament;
  fill(byId("overview"),
    html("h1", {}, text(title), withOptions(text(data.options))),
    rankingTable(tournament),
    html("div", { id: "totals" }, notes.map((note) => html("p", {}, withCode(text(note))))));
  fill(byId("rules"), faultList(tournament));
  fill(byId("list"), "Games");
  fill(byId("left-out"), rows.length < games && [
    `This page holds ${rows.length} of the ${counted(games, "game")}: the first ones, and those of the examples. `,
    html("code", {}, "--out DIR"),
    " saves them all.",
  ]);

  fill(byId("previous-violation"), "Previous fault");
  fill(byId("next-violation"), "Next fault");
  byId("status").remove();
  byId("rule").remove();
  build(byId("name"), { placeholder: "Entrant", "aria-label": "Filter by an entrant's name" }, []);
  byId("filters").addEventListener("input", () => {
    history.replaceState(history.state, "", addressWith({ name: fieldById("name").value, log: "" }));
    drawGames(tournament);
  });
  return { draw: () => drawGames(tournament), way: "All games" };
}
