// Fetching what a page can begin without. What fails is said, and tried again until it has come.
import { api, sleep } from "./api.js";
import { make } from "./dom.js";
import { toast } from "./notices.js";
import { page, t, url } from "./page.js";

const RETRY_MS = 1000;
const ANSWER_MS = 15_000;
const IMPORT = /\b(?:import|from)"(\.[^"]+\.js)"/g;
/** @type {Map<string, Promise<any>>} */
const loads = new Map();

/**
 * @template Loaded
 * @param {string} name Each is loaded once.
 * @param {() => Promise<Loaded | null>} attempt
 * @returns {Promise<Loaded>}
 */
function load(name, attempt) {
  async function persist() {
    for (let tries = 0; ; tries++) {
      const loaded = await attempt().catch(() => null);
      if (loaded) return loaded;
      if (!tries) toast(t("Part of this page did not load. Trying again…"));
      await sleep(RETRY_MS);
    }
  }
  if (!loads.has(name)) loads.set(name, persist());
  return /** @type {Promise<Loaded>} */ (loads.get(name));
}

/**
 * Bring a script and its imports into the cache. A browser never tries a failed `import` again.
 * @param {string} href
 * @returns {Promise<unknown>}
 */
const cache = (href) =>
  load(href, async () => {
    if (document.querySelector(`link[href="${new URL(href).pathname}"]`)) return []; // the page's own
    const answer = await fetch(href, { signal: AbortSignal.timeout(ANSWER_MS) });
    if (!answer.ok) return null;
    const imports = [...(await answer.text()).matchAll(IMPORT)];
    return Promise.all(imports.map(([, path]) => cache(new URL(path, href).href)));
  });

/** @param {string} href */
const style = (href) =>
  load(href, () => {
    const link = make("link", { rel: "stylesheet", href });
    document.head.append(link);
    /** @type {Promise<HTMLElement | null>} */
    const loaded = new Promise((done) => {
      link.onload = () => done(link);
      link.onerror = () => {
        link.remove();
        done(null);
      };
    });
    return loaded;
  });

/** @type {(script: string, ...sheets: string[]) => Promise<any>} */
export async function loadScript(script, ...sheets) {
  const href = new URL(`../${script}.js`, import.meta.url).href;
  const joined = sheets.map((name) => `css/${name}.css`).join("+");
  await Promise.all([cache(href), joined && style(url(`static/${page.assets}/${joined}`))]);
  return import(href).catch((error) => {
    toast(t("Part of this page did not load. Please reload it."));
    throw error;
  });
}

/** @param {string} path */
export const loadData = (path) =>
  load(path, async () => {
    const { ok, body } = await api("GET", path, { timeoutMs: ANSWER_MS });
    return ok ? body : null;
  });

/**
 * The calls wait, in order, until what they use has come.
 * @template Loaded
 * @param {() => Promise<Loaded>} begin
 * @returns {(use: (loaded: Loaded) => void) => void}
 */
export function onDemand(begin) {
  /** @type {Promise<Loaded> | undefined} */
  let loading;
  return (use) => {
    loading ??= begin();
    loading.then(use);
  };
}
