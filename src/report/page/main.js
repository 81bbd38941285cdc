// Shows what the address names: the list of logs or of a tournament's games, or a step of a game.

/** @typedef {{draw: () => void, way: string}} List The way is the name of the link back to it. */

/** @type {List | null} Nothing, on the page of one game. */
const list = data.folder ? openFolder(data.folder) : data.tournament && openTournament(data.tournament);

/** @type {View | undefined} Nothing, while the list is on screen. */
let view;
// How far the list was scrolled when it was last on screen.
let listScroll = 0;

// The entry of the history keeps it too, for a reload.
function keepListScroll() {
  if (byId("folder").hidden) return;
  listScroll = scrollY;
  history.replaceState({ listScroll }, "");
}

/**
 * Comes back to where the reader left the list, and to the game that they opened.
 * @param {List} list
 * @param {string | null} missing The log that the address names, and whose game the page does not hold.
 */
function showList(list, missing) {
  const left = view?.scene.game;
  view = undefined;
  fill(byId("missing"), missing !== null && `This page holds no game of “${missing}”.`);
  list.draw();
  scrollTo(0, missing === null ? history.state?.listScroll ?? listScroll : 0);
  const wasInTheList = byId("list").getBoundingClientRect().top < innerHeight;
  if (left && missing === null && (data.folder || wasInTheList)) document.getElementById(`game-${data.games.indexOf(dealsWith(left)[0])}`)?.focus();
}

/**
 * The step for an address that names none. From a list, that is what the reader came for.
 * @param {Scene} scene
 */
function firstStep({ game, steps }) {
  const firstMove = steps.find((step) => step.move || step.call) ?? steps[0];
  if (!list) return firstMove;
  const failing = steps.find((step) => step.findings.some((finding) => !finding.expected));
  const isUnfinished = game.remarks.some((remark) => text(remark.code) === "unfinished");
  return failing ?? (isUnfinished ? steps.at(-1) : steps.find(isBroken)) ?? firstMove;
}

/** @param {Game} game */
function showGame(game) {
  const isOpen = view?.scene.game === game;
  if (!view || !isOpen) {
    view = openGame(game, list?.way);
    scrollTo(0, 0);
    if (list) byId("slider").focus({ preventScroll: true });
  }
  const address = currentAddress();
  const key = STEP_KEYS.find((key) => address.has(key));
  show(view, key ? findStep(view.scene, key, address.get(key) ?? "") : { step: firstStep(view.scene) });
  if (isOpen || isBroken(view.current)) reveal();
}

function followAddress() {
  const log = currentAddress().get("log");
  const game = list ? data.games.find((game) => text(game.title) === log) : data.games[0];
  byId("viewer").hidden = !game;
  byId("folder").hidden = Boolean(game);
  if (game) showGame(chosenDeal(game));
  else if (list) showList(list, log);
}

// The browser would restore the position before the page has changed from the game to the list.
history.scrollRestoration = "manual";
byId("filters").addEventListener("submit", (event) => event.preventDefault());
connectControls(() => view);
byId("folder").addEventListener("click", keepListScroll);
addEventListener("scrollend", keepListScroll);
addEventListener("hashchange", followAddress);
followAddress();
