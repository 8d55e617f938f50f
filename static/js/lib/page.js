import { byId, make } from "./dom.js";

/** @type {PageData} */
export const page = JSON.parse(byId("page-data").textContent ?? "");

/**
 * Translate a text, and fill in its {placeholders}.
 * @param {string} text
 * @param {Record<string, string | number>} [values]
 */
export const t = (text, values = {}) =>
  (page.texts[text] ?? text).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/**
 * The address of a path on this server, under whatever prefix it has.
 * @param {string} path
 */
export const url = (path) => new URL(page.root + path, location.href).href;

/** @param {string} name Of a file under `static/`. */
const asset = (name) => url(`static/${page.assets}/${name}`);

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
 * Fetch stylesheets that the page could begin without.
 * @param {string[]} names
 */
export const loadStyles = (...names) =>
  new Promise((onload, onerror) => {
    const href = asset(names.map((name) => `css/${name}.css`).join("+"));
    document.head.append(
      Object.assign(make("link", { rel: "stylesheet", href }), { onload, onerror }),
    );
  });

/**
 * For what a page can do without at first. The calls wait, in order, until it has come.
 * @template Module
 * @param {() => Promise<Module>} load
 * @returns {(use?: (module: Module) => void) => void}
 */
export function onDemand(load) {
  /** @type {Promise<Module | null> | undefined} */
  let loading;
  return (use) => {
    loading ??= load().catch(() => null);
    loading.then((module) => module && use?.(module));
  };
}
