// Work for someone else: in a link, or in a copy of this page.

import { byId, download, fieldById } from "./dom.js";
import { packed, unpacked } from "./packing.js";
import { MOST_BYTES, checkedWork, gameIn } from "./work.js";

const LINK = "#work=";
// Some programs cut a longer link, and browsers refuse one of some megabytes.
const SAFE_LINK_LENGTH = 8000;

// Taken before anything is drawn.
const untouchedPage = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));

/** @param {string} text */
const unpackedWork = async (text) => checkedWork(await unpacked(text, 4 * MOST_BYTES).json());

/** Nothing, if the address has no `#`. It throws if the link is damaged. */
export function workInLink() {
  if (location.hash === "") return undefined;
  if (!location.hash.startsWith(LINK)) throw new Error("this is no link of the playground");
  return unpackedWork(location.hash.slice(LINK.length));
}

/** Nothing, unless this page was made by "Save as a page". */
export function workInPage() {
  const sent = byId("sent").textContent;
  return sent === "" ? undefined : unpackedWork(sent);
}

/** @param {Work} work */
export async function saveAsPage(work) {
  const page = /** @type {HTMLElement} */ (untouchedPage.cloneNode(true));
  fill(/** @type {Element} */ (page.querySelector("#sent")), await packed(JSON.stringify(work)));
  download(`${gameIn(work.rules.text)}.html`, `<!DOCTYPE html>\n${page.outerHTML}`);
}

/** @param {Work} work */
export async function offerLink(work) {
  const link = location.href.split("#")[0] + LINK + await packed(JSON.stringify(work));
  const field = fieldById("link");
  field.value = link;
  fill(byId("link-note"), joined(" ", [
    "The link itself holds the texts, and nothing is uploaded.",
    location.protocol === "file:" && "It leads to a file on this computer. For someone else, use “Save as a page”.",
    link.length > SAFE_LINK_LENGTH && "It is so long that some programs will cut it.",
  ]));
  /** @type {HTMLDialogElement} */ (byId("link-dialog")).showModal();
  field.select();
}

export async function copyLink() {
  const field = fieldById("link");
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    fill(byId("link-note"), "Copied.");
  } catch {
    fill(byId("link-note"), "The browser does not let this page copy. The link is selected, so copy it yourself.");
  }
}
