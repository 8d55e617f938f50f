// Fetching what a page can begin without.
import { make } from "./dom.js";
import { page, url } from "./page.js";

/** @param {string[]} names */
export const loadStyles = (...names) =>
  new Promise((onload, onerror) => {
    const sheets = names.map((name) => `css/${name}.css`).join("+");
    const href = url(`static/${page.assets}/${sheets}`);
    document.head.append(
      Object.assign(make("link", { rel: "stylesheet", href }), { onload, onerror }),
    );
  });

/**
 * The calls wait, in order, until what they use has come.
 * @template Loaded
 * @param {() => Promise<Loaded>} load
 * @returns {(use: (loaded: Loaded) => void) => void}
 */
export function onDemand(load) {
  /** @type {Promise<Loaded | null> | undefined} */
  let loading;
  return (use) => {
    loading ??= load().catch(() => null);
    loading.then((loaded) => loaded && use(loaded));
  };
}
