// What this tab shows. It is kept in its entry of the history, which outlasts a reload.

/** @type {Visit} */
let current = history.state ?? {};
addEventListener("popstate", () => {
  current = history.state ?? {};
});

export const visit = () => current;

/**
 * @param {Visit} changes
 * @param {string} [address]
 */
export function remember(changes, address) {
  const next = { ...current, ...changes };
  if (address === undefined && JSON.stringify(next) === JSON.stringify(current)) return;
  current = next;
  try {
    history.replaceState(next, "", address);
  } catch {
    // Safari allows only so many calls in a while. The next one will catch up.
  }
}

/**
 * The same, for other work than a link in the address may hold.
 * @param {Visit} changes
 */
export const rememberWithoutLink = (changes) => remember(changes, location.href.split("#")[0]);
