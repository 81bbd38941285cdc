// Things of one kind that the browser keeps. Each has a key of its own, so two tabs never write over
// each other.

/**
 * @template Value
 * @typedef {{id: string, time: number, value: Value}} Kept
 */

/** @template {object} Value */
export class Shelf {
  #prefix;
  #checked;
  #most;
  /** @type {Map<string, string | null>} What this tab last read or wrote, by id. */
  #known = new Map();

  /**
   * @param {string} kind
   * @param {(stored: any) => Value} checked It throws for what is of no use.
   * @param {number} most Beyond so many, the oldest go.
   */
  constructor(kind, checked, most) {
    this.#prefix = `referee-${kind}-`;
    this.#checked = checked;
    this.#most = most;
  }

  /**
   * From now on, `save` may write over it.
   * @param {string | undefined} id
   */
  load(id) {
    const kept = id === undefined ? undefined : this.#read(id);
    if (kept) this.#known.set(kept.id, localStorage.getItem(this.#prefix + id));
    return kept?.value;
  }

  /** The latest comes first. There are none where the browser keeps nothing. */
  list() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
      return keys.flatMap((key) => this.#read(key.slice(this.#prefix.length)) ?? []).sort((a, b) => b.time - a.time);
    } catch {
      return [];
    }
  }

  /**
   * Gives the id that it is saved under. That is a new one, unless this tab has loaded or saved what
   * has the id now, or nothing would change.
   * It throws if the browser has no room.
   * @param {Value} value
   * @param {string} [id]
   */
  save(value, id) {
    const stored = JSON.stringify({ ...value, time: Date.now() });
    const isOwn = id !== undefined && localStorage.getItem(this.#prefix + id) === this.#known.get(id);
    if (!isOwn && id !== undefined && JSON.stringify(this.#read(id)?.value) === JSON.stringify(value)) {
      localStorage.setItem(this.#prefix + id, stored);
      return id;
    }
    if (!isOwn) for (const old of this.list().slice(this.#most - 1)) this.delete(old.id);
    const own = isOwn ? id : crypto.getRandomValues(new Uint32Array(2)).join("-");
    localStorage.setItem(this.#prefix + own, stored);
    this.#known.set(own, stored);
    return own;
  }

  /** @param {string} id */
  delete(id) {
    localStorage.removeItem(this.#prefix + id);
  }

  /** @type {(id: string) => Kept<Value> | undefined} */
  #read(id) {
    try {
      const { time, ...value } = JSON.parse(localStorage.getItem(this.#prefix + id) ?? "");
      return { id, time: Number(time), value: this.#checked(value) };
    } catch {
      return undefined;
    }
  }
}
