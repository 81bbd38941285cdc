// A person's game against `search`: whose turn it is, and what a move, a hint or an undo does.

import { latestRound } from "./cards.js";
import { trouble } from "./diagnostics.js";
import { byId, download, fieldById, pause, tellUser } from "./dom.js";
import { Engine, Refusal, Stopped } from "./engine.js";
import { Opponents } from "./opponents.js";
import { Shelf } from "./shelf.js";
import { TableScreen, isOwnTurn } from "./table.js";
import { remember, visit } from "./visit.js";
import { checkedWork, gameIn, hasTheSameRules } from "./work.js";

// A seed that nobody has chosen is short enough to type again.
const SEEDS = 1_000_000;
// How long a card, and a whole round, can be seen before the next move, in milliseconds.
const PAUSE = { move: 400, round: 850 };
const KEPT_GAMES = 100;
const NOT_KEPT = "This browser is full or keeps nothing, so this game is lost if you leave it.";

/** @type {Shelf<Sitting>} */
const sittings = new Shelf("game", (sitting) => ({ ...sitting, work: checkedWork(sitting.work) }), KEPT_GAMES);

/** @param {Sitting} sitting */
const hasBegun = ({ moves }) => moves.some(({ isOwn }) => isOwn);

export class Play {
  #engine = new Engine();
  #screen;
  #opponents = new Opponents(() => this.#screen.takeFocus());
  #lead;
  #choosePlayers;
  /** @type {Work} The rules in the editor. A game that was begun before an edit keeps its own. */
  #work = { rules: { name: "", text: "" }, log: { name: "", text: "" }, original: "", others: [] };
  /** @type {Sitting} Each change makes a new object, by which an answer that comes too late is known. */
  #sitting = { work: this.#work, seed: newSeed(), seat: 0, deal: 1, moves: [] };
  /** @type {string | undefined} What that is kept under. */
  #id;
  /** @type {TableSeen | undefined} Nothing, until the table shows the sitting as it is now. */
  #seen;
  /** Whether a seed has been typed and left without Enter, as on the way to "New game". */
  #isSeedJustTyped = false;

  /** Whether the game has begun, and the browser has failed to keep it. */
  isUnsaved = false;

  /**
   * @param {import("./diagnostics.js").Lead} lead
   * @param {(players: number | undefined) => void} choosePlayers For a game that is taken up again.
   */
  constructor(lead, choosePlayers) {
    this.#lead = lead;
    this.#choosePlayers = choosePlayers;
    this.#screen = new TableScreen({
      attempt: (move, isLegal) => this.#attempt(move, isLegal),
      nextDeal: () => this.#change({ deal: this.#sitting.deal + (this.#seen ? 1 : 0) }),
      hint: () => this.#hint(),
      undo: () => this.#undo(),
      newGame: () => this.restart(this.#isSeedJustTyped ? {} : { seed: newSeed() }),
      saveRules: () => this.#saveRules(),
    }, lead);
    byId("seat").addEventListener("change", () => this.restart({ seat: Number(fieldById("seat").value) }));
    const field = fieldById("seed");
    const takeSeed = () => {
      const isSeed = /^\d{1,15}$/.test(field.value.trim());
      field.setCustomValidity(isSeed ? "" : "A seed is a whole number of up to 15 digits.");
      if (field.reportValidity()) this.restart({ seed: Number(field.value) });
      return isSeed;
    };
    field.addEventListener("change", () => {
      this.#isSeedJustTyped = takeSeed();
    });
    field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      field.blur();
      takeSeed();
      this.#isSeedJustTyped = false;
    });
    // Any click has been answered by then.
    addEventListener("click", () => {
      this.#isSeedJustTyped = false;
    });
  }

  /**
   * Goes on with the last game by these rules. Without one, it starts the same deal again.
   * @param {Work} work
   */
  enter(work) {
    this.#work = { ...work, log: { name: "", text: "" }, original: "" };
    if (this.#id === undefined && !this.isUnsaved) this.#takeUp(visit().sitting);
    const { draft, players } = visit();
    /** @param {Sitting} sitting */
    const fits = (sitting) => hasTheSameRules(sitting.work, work) && (players === undefined || sitting.players === players);
    /** @param {Sitting} sitting */
    const isRelated = (sitting) => gameIn(sitting.work.rules.text) === gameIn(work.rules.text) || (draft !== undefined && sitting.draft === draft);
    /** @param {(sitting: Sitting) => boolean} isWanted */
    const latest = (isWanted) => sittings.list().find(({ value }) => isWanted(value))?.id;

    if (fits(this.#sitting) || !this.#mayLeaveGame() || this.#takeUp(latest(fits))) this.#change({});
    else if (isRelated(this.#sitting)) this.restart({});
    else this.restart({ seat: 0, earlier: latest((sitting) => isRelated(sitting) && hasBegun(sitting)) });
    this.#screen.takeFocus();
  }

  leave() {
    this.#sitting = { ...this.#sitting };
  }

  /** For when other rules are opened. */
  stopPractice() {
    this.#opponents.seatAt(undefined);
  }

  /**
   * A game that has begun stays on the shelf, and Undo leads back to it.
   * @param {Partial<Sitting>} changes
   */
  restart(changes) {
    const { draft, players } = visit();
    if (this.#mayLeaveGame()) {
      const earlier = hasBegun(this.#sitting) ? this.#id : this.#sitting.earlier;
      if (hasBegun(this.#sitting)) this.#id = undefined;
      this.#change({ work: this.#work, draft, players, deal: 1, moves: [], earlier, ...changes });
    } else {
      this.#change({});
    }
    this.#screen.takeFocus();
  }

  #mayLeaveGame() {
    this.isUnsaved &&= !confirm("This browser has not saved the game under way. Leave it?");
    return !this.isUnsaved;
  }

  /**
   * Whether there is such a game.
   * @param {string | undefined} id
   */
  #takeUp(id) {
    // It may be another tab's game, so it is not loaded: its first change saves a copy.
    const sitting = sittings.list().find((kept) => kept.id === id)?.value;
    if (sitting) [this.#sitting, this.#id] = [sitting, id];
    return sitting !== undefined;
  }

  #keep() {
    try {
      this.#id = sittings.save(this.#sitting, this.#id);
      this.isUnsaved = false;
      remember({ sitting: this.#id });
    } catch {
      this.isUnsaved = hasBegun(this.#sitting);
      if (this.isUnsaved) tellUser(NOT_KEPT);
    }
  }

  /** @type {(seen: TableSeen, hint?: Answers["choose"]) => void} */
  #show(seen, hint) {
    const sitting = this.#sitting;
    const aside = joined(" ", [
      !hasTheSameRules(sitting.work, this.#work) && "This game goes by the rules before your edit.",
      !hasBegun(sitting) && sitting.earlier && "Undo brings your last game back.",
    ]);
    this.#screen.show(seen, sitting, aside, hint);
  }

  /** @param {Partial<Sitting>} changes */
  #change(changes) {
    const sitting = (this.#sitting = { ...this.#sitting, ...changes });
    this.#seen = undefined;
    if (hasTheSameRules(sitting.work, this.#work) && sitting.players !== visit().players) this.#choosePlayers(sitting.players);
    this.#keep();
    this.#screen.awaitTable(sitting, hasBegun(sitting) || sitting.earlier !== undefined);
    this.#during(sitting, async () => {
      await this.#engine.makeRoom();
      const seen = await this.#ask(sitting, "table", { deal: sitting.deal });
      this.#seen = seen;
      this.#opponents.seatAt(seen.tricks && workOf(sitting));
      this.#show(seen);
      if (seen.mover === null || isOwnTurn(seen)) return;
      const hasRoundEnded = seen.tricks && latestRound(seen.tricks).isOver;
      const shown = pause(hasRoundEnded ? PAUSE.round : PAUSE.move);
      const { move } = await this.#ask(sitting, "choose");
      await shown;
      if (sitting === this.#sitting) this.#make(move, false);
    });
  }

  /** @type {(move: ChosenMove, isOwn: boolean) => void} */
  #make(move, isOwn) {
    const { moves, deal } = this.#sitting;
    this.#change({ moves: [...moves, { move, isOwn, deal }] });
  }

  /** @type {import("./cards.js").Attempt} */
  #attempt(move, isLegal) {
    const [seen, sitting] = [this.#seen, this.#sitting];
    if (!seen || !isOwnTurn(seen)) return;
    if (isLegal) this.#make(move, true);
    else this.#during(sitting, async () => this.#screen.object(await this.#ask(sitting, "attempt", { tried: move }), seen));
  }

  #hint() {
    const [seen, sitting] = [this.#seen, this.#sitting];
    if (!seen || !isOwnTurn(seen)) return;
    this.#screen.takeFocus();
    this.#during(sitting, async () => this.#show(seen, await this.#ask(sitting, "choose")));
  }

  #saveRules() {
    const { rules, others } = this.#sitting.work;
    for (const { name, text } of [rules, ...others]) download(name, text);
  }

  #undo() {
    const { moves, earlier } = this.#sitting;
    const last = moves.findLastIndex(({ isOwn }) => isOwn);
    if (last >= 0) this.#change({ moves: moves.slice(0, last), deal: moves[last].deal });
    else if (this.#takeUp(earlier)) this.#change({});
    this.#screen.takeFocus();
  }

  /**
   * It throws `Stopped` if the game has gone on meanwhile.
   * @template {"table" | "choose" | "attempt"} Type
   * @param {Sitting} sitting
   * @param {Type} type
   * @param {object} fields
   */
  async #ask(sitting, type, fields = {}) {
    const game = { seed: sitting.seed, seat: sitting.seat, moves: sitting.moves.map(({ move }) => move) };
    const answer = await this.#engine.ask(type, { work: workOf(sitting), game, opponents: this.#opponents.contestants, ...fields });
    if (sitting !== this.#sitting) throw new Stopped();
    return answer;
  }

  /** @type {(sitting: Sitting, work: () => Promise<void>) => void} */
  #during(sitting, work) {
    work().catch((error) => {
      if (!(error instanceof Stopped) && sitting === this.#sitting) {
        this.#screen.fail(trouble(error, this.#lead), this.#seen, error instanceof Refusal ? error.mistakes[0] : undefined);
      }
    });
  }
}

/** @param {Sitting} sitting */
const workOf = ({ work, players }) => ({ ...work, players });

const newSeed = () => Math.floor(Math.random() * SEEDS);
