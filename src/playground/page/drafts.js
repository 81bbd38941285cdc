// The user's work, kept in the browser. Opening a game, a file or a link replaces no draft.

import { Shelf } from "./shelf.js";
import { LOG_NAME, checkedWork, gameIn } from "./work.js";

const LONGEST_HINT = 40;

/** @type {Shelf<{work: Work, name?: string}>} */
export const drafts = new Shelf("draft", ({ work, name }) => ({ work: checkedWork(work), name }), Infinity);

/** The latest comes first. No two have one title. */
export function titledDrafts() {
  const all = drafts.list().map(({ id, time, value: { work, name } }) => {
    const when = new Date(time).toLocaleString(undefined, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
    return { id, title: name || joined(" · ", [gameIn(work.rules.text), firstEdit(work), work.log.name !== LOG_NAME && work.log.name, when]) };
  });
  return all.map(({ id, title }, place) => {
    const older = all.slice(place + 1).filter((other) => other.title === title).length;
    return { id, title: older > 0 ? `${title} (${older + 1})` : title };
  });
}

/**
 * The end of the first line that the rules did not have when they were picked.
 * @param {Work} work
 */
function firstEdit({ rules, original }) {
  /** @param {string} text */
  const lines = (text) => text.split("\n").map((line) => line.split("//")[0].trim());
  const known = new Set(lines(original));
  const line = lines(rules.text).find((own) => own !== "" && !own.startsWith("game ") && !known.has(own));
  return line && line.length > LONGEST_HINT ? `…${line.slice(-LONGEST_HINT)}` : line;
}
