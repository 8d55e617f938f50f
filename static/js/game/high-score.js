import { api, sleep } from "../lib/api.js";

const PAUSE_MS = 400;

/** @type {(mode: string, method: string) => Promise<boolean>} */
const call = async (mode, method) =>
  (await api(method, `api/high-score/${mode}`, { keepalive: true })).ok;

/** The high-score cookie. Only an HTTP response can set it for long, so the page asks for one. */
export class HighScoreCookie {
  /** The best that each mode's cookie was last asked to hold. @type {Map<string, number>} */
  #known = new Map();
  /** @type {Set<string>} */
  #behind = new Set();
  /** One request at a time, so that a slow renewal cannot bring back a score that was reset. */
  #queue = Promise.resolve();

  constructor() {
    addEventListener("pagehide", () => {
      for (const mode of this.#behind) call(mode, "POST");
    });
  }

  /** @param {Snapshot} snapshot */
  renew({ mode, best, best_ms }) {
    const present = best_ms ?? best;
    const isNew = present > 0 && present !== this.#known.get(mode);
    this.#known.set(mode, present);
    if (!isNew || this.#behind.has(mode)) return;
    this.#behind.add(mode);
    this.#queue = this.#queue.then(async () => {
      this.#behind.delete(mode);
      if (!(await call(mode, "POST"))) this.#known.delete(mode);
      await sleep(PAUSE_MS);
    });
  }

  /**
   * @param {string} mode
   * @returns {Promise<boolean>} Whether it worked.
   */
  reset(mode) {
    const reset = this.#queue.then(() => call(mode, "DELETE"));
    this.#queue = reset.then(() => {});
    return reset;
  }
}
