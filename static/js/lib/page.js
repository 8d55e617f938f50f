// What the server wrote into the page, and texts and numbers in its language.

/** @type {PageData} */
export const page = JSON.parse(document.getElementById("page-data")?.textContent ?? "");

export const number = new Intl.NumberFormat(document.documentElement.lang).format;

/**
 * Fill in a text's {placeholders}. The server has put its translation in place of the literal.
 * @param {string} text
 * @param {Record<string, string | number>} [values]
 */
export const t = (text, values = {}) =>
  text.replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? number(value) : value;
  });

/**
 * The address of a path on this server, under whatever prefix it has.
 * @param {string} path
 */
export const url = (path) => new URL(page.root + path, location.href).href;

/**
 * @param {number} ms
 * @param {boolean} [precise]
 */
export function duration(ms, precise = false) {
  const two = (/** @type {number} */ value) => String(Math.floor(value)).padStart(2, "0");
  const fraction = precise ? `.${two((ms / 10) % 100)}` : "";
  return `${Math.floor(ms / 60000)}:${two((ms / 1000) % 60)}${fraction}`;
}

/**
 * A route's path for one of the people who share this browser.
 * @param {string} path
 * @param {number} [local]
 */
export const asPerson = (path, local = page.local) =>
  local ? `${path}${path.includes("?") ? "&" : "?"}local=${local}` : path;
