// The deals of a match, with their scores and running totals.

/**
 * The deals of a game's match that the page holds, or else just that game.
 * @param {Game} game
 */
const dealsWith = (game) => (game.match === null ? [game] : data.games.filter((other) => other.match === game.match));

/**
 * The deal that the address names, or else the first that has something to see.
 * @param {Game} game Any deal of the match.
 */
function chosenDeal(game) {
  const deals = dealsWith(game);
  const named = deals.find((own) => String(own.deal) === currentAddress().get("deal"));
  return named ?? deals.find((own) => own.frames.some((frame) => frame.broke)) ?? game;
}

/** @param {Game} game */
function matchTable(game) {
  if (game.match === null || game.tricks === null) return false;
  const { deals, winning } = data.matches[game.match];
  const held = new Set(dealsWith(game).map((own) => own.deal));
  const rows = deals.map(({ scores, totals, violations }, index) => {
    const number = index + 1;
    const href = addressWith({ deal: String(number), move: "", call: "", at: "" });
    const name = held.has(number) ? html("a", { href }, `Deal ${number}`) : `Deal ${number}`;
    return [
      number === game.deal ? html("mark", { "aria-current": "true" }, name) : name,
      ...totals.map((total, seat) => [html("b", {}, text(total)), html("span", { class: "faint" }, ` (${text(scores[seat])})`)]),
      violations > 0 && html("span", { class: "bad" }, counted(violations, "violation")),
    ];
  });
  const caption = `The match: totals, with each deal's scores.${winning ? ` The ${winning} wins.` : ""}`;
  return table(caption, ["", ...game.tricks.players.map(text), ""], rows);
}
