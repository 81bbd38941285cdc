// The page's own elements, and the data that it holds.

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * An `input` or a `select`.
 * @param {string} id
 */
const fieldById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {PageData} */
const data = JSON.parse(byId("data").textContent);

/** @type {Texts} */
const text = (id) => data.texts[id];
