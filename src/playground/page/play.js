// A person's game against `search`: whose turn it is, and what a move, a hint or an undo does.

import { latestRound } from "./cards.js";
import { trouble } from "./diagnostics.js";
import { byId, download, fieldById, pause } from "./dom.js";
import { Engine, Stopped } from "./engine.js";
import { TableScreen, isOwnTurn } from "./table.js";
import { remember, visit } from "./visit.js";

// A seed that nobody has chosen is short enough to type again.
const SEEDS = 1_000_000;
// How long a card, and a whole round, can be seen before the next move, in milliseconds.
const PAUSE = { move: 400, round: 850 };

export class Play {
  #engine = new Engine();
  #screen;
  #lead;
  /** @type {Work | undefined} */
  #work;
  /** @type {Sitting} Each change makes a new object, by which an answer that comes too late is known. */
  #sitting = { rules: "", seed: 0, seat: 0, deal: 1, moves: [] };
  /** @type {TableSeen | undefined} Nothing, until the table shows the sitting as it is now. */
  #seen;
  /** Whether a seed has been typed and left without Enter, as on the way to "New game". */
  #isSeedJustTyped = false;

  /** @param {import("./diagnostics.js").Lead} lead */
  constructor(lead) {
    this.#lead = lead;
    const restart = (/** @type {Partial<Sitting>} */ changes) => this.#change({ deal: 1, moves: [], ...changes });
    const newGame = () => restart(this.#isSeedJustTyped ? {} : { seed: newSeed() });
    this.#screen = new TableScreen({
      attempt: (move, isLegal) => this.#attempt(move, isLegal),
      nextDeal: () => this.#change({ deal: this.#sitting.deal + (this.#seen ? 1 : 0) }),
      hint: () => this.#hint(),
      undo: () => this.#undo(),
      newGame,
      saveRules: () => this.#saveRules(),
    }, lead);
    byId("seat").addEventListener("change", () => restart({ seat: Number(fieldById("seat").value) }));
    const field = fieldById("seed");
    const takeSeed = () => {
      const isSeed = /^\d{1,15}$/.test(field.value.trim());
      field.setCustomValidity(isSeed ? "" : "A seed is a whole number of up to 15 digits.");
      if (field.reportValidity()) restart({ seed: Number(field.value) });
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
   * Goes on with this tab's game. After an edit, it starts the same deal again.
   * @param {Work} work
   */
  enter(work) {
    this.#work = { ...work, log: { name: "", text: "" } };
    const rules = work.rules.text;
    const earlier = visit().sitting;
    this.#change(earlier?.rules === rules ? earlier : { rules, seed: earlier?.seed ?? newSeed(), seat: earlier?.seat ?? 0, deal: 1, moves: [] });
  }

  leave() {
    this.#sitting = { ...this.#sitting };
  }

  /** @param {Partial<Sitting>} changes */
  #change(changes) {
    const sitting = (this.#sitting = { ...this.#sitting, ...changes });
    this.#seen = undefined;
    remember({ sitting });
    this.#screen.awaitTable(sitting);
    this.#during(sitting, async () => {
      await this.#engine.makeRoom();
      const seen = await this.#ask(sitting, "table", { deal: sitting.deal });
      this.#seen = seen;
      this.#screen.show(seen, sitting);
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
    this.#during(sitting, async () => this.#screen.show(seen, sitting, await this.#ask(sitting, "choose")));
  }

  #saveRules() {
    if (!this.#work) return;
    for (const { name, text } of [this.#work.rules, ...this.#work.others]) download(name, text);
  }

  #undo() {
    const { moves } = this.#sitting;
    const last = moves.findLastIndex(({ isOwn }) => isOwn);
    if (last >= 0) this.#change({ moves: moves.slice(0, last), deal: moves[last].deal });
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
    const answer = await this.#engine.ask(type, { work: this.#work, game, ...fields });
    if (sitting !== this.#sitting) throw new Stopped();
    return answer;
  }

  /** @type {(sitting: Sitting, work: () => Promise<void>) => void} */
  #during(sitting, work) {
    work().catch((error) => {
      if (!(error instanceof Stopped) && sitting === this.#sitting) this.#screen.fail(trouble(error, this.#lead), this.#seen === undefined);
    });
  }
}

const newSeed = () => Math.floor(Math.random() * SEEDS);
