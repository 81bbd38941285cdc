// Shows what the address names: `#move=15`, `#call=3` or `#at=end`, after `log=NAME&` in a folder.

function followAddress() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  const log = data.folder ? wanted.get("log") : null;
  const game = data.folder ? data.games.find((game) => text(game.title) === log) : data.games[0];
  const isNew = view?.game !== game || byId("viewer").hidden;
  [byId("viewer").hidden, byId("folder").hidden] = [!game, Boolean(game)];
  if (!game) return;
  if (isNew) {
    openGame(game, log);
    scrollTo(0, 0);
  }
  const named = view.steps.find((step) => wanted.get(keyOf(step)[0]) === String(keyOf(step)[1]));
  const failing = (step) => step.findings.some((finding) => !finding.expected);
  const first = data.folder && (view.steps.find(failing) ?? view.steps.find(isBroken));
  show(named || first || view.steps.find((step) => step.move || step.call) || view.steps[0]);
  if (!isNew) reveal();
}

if (data.folder) drawFolder(data.folder);
addEventListener("hashchange", followAddress);
followAddress();
