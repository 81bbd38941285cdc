// The user's work, kept in the browser. Each draft has a key of its own, and only an edit makes one,
// so opening a game, a file or a link replaces nothing.

import { LOG_NAME, checkedWork, gameIn } from "./work.js";

const PREFIX = "referee-draft-";

/** @type {Map<string, string>} What this tab last read or wrote, by id. */
const known = new Map();

/**
 * @param {string} id
 * @returns {{id: string, work: Work, time: number, stored: string} | undefined}
 */
function read(id) {
  try {
    const stored = localStorage.getItem(PREFIX + id) ?? "";
    const { work, time } = JSON.parse(stored);
    return { id, work: checkedWork(work), time: Number(time), stored };
  } catch {
    return undefined;
  }
}

/** @param {string} id */
export function loadDraft(id) {
  const draft = read(id);
  if (draft) known.set(id, draft.stored);
  return draft?.work;
}

/** The latest comes first. There are none where the browser keeps nothing. */
export function listDrafts() {
  let keys;
  try {
    keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
  const drafts = keys.flatMap((key) => read(key.slice(PREFIX.length)) ?? []).sort((a, b) => b.time - a.time);
  return drafts.map(({ id, work, time }) => {
    const when = new Date(time).toLocaleString(undefined, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
    return { id, title: joined(" · ", [gameIn(work.rules.text), work.log.name !== LOG_NAME && work.log.name, when]) };
  });
}

/**
 * Gives the id that it is saved under. That is a new one if another tab has changed the draft.
 * It throws if the browser has no room.
 * @param {Work} work
 * @param {string | undefined} id
 */
export function saveDraft(work, id) {
  const isUnchanged = id !== undefined && localStorage.getItem(PREFIX + id) === known.get(id);
  const own = isUnchanged ? id : crypto.getRandomValues(new Uint32Array(2)).join("-");
  const stored = JSON.stringify({ work, time: Date.now() });
  localStorage.setItem(PREFIX + own, stored);
  known.set(own, stored);
  return own;
}

/** @param {string} id */
export const deleteDraft = (id) => localStorage.removeItem(PREFIX + id);
