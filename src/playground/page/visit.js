// What this tab shows. It is kept in its entry of the history, which outlasts a reload.

/** @returns {Visit} */
export const visit = () => history.state ?? {};

/** @param {Visit} changes */
export const remember = (changes) => history.replaceState({ ...visit(), ...changes }, "");

/**
 * The same, for other work than a link in the address may hold.
 * @param {Visit} changes
 */
export const rememberWithoutLink = (changes) => history.replaceState({ ...visit(), ...changes }, "", location.href.split("#")[0]);
