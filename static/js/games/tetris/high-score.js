// The high-score cookie. Only an HTTP response can set it for long, so the page asks for one.
import { url } from "../../lib/page.js";

const PAUSE_MS = 400;
/** The best that each mode's cookie was last asked to hold. @type {Map<string, number>} */
const known = new Map();
/** @type {Set<string>} */
const behind = new Set();
// One request at a time, so that a slow renewal cannot bring back a score that was reset.
let queue = Promise.resolve();

/**
 * @param {string} mode
 * @param {string} method
 */
const call = (mode, method) =>
  fetch(url(`api/high-score/${mode}`), { method, keepalive: true }).then(
    (response) => response.ok,
    () => false,
  );

/** @param {Snapshot} snapshot */
export function renewHighScore({ mode, best, best_ms }) {
  const present = best_ms ?? best;
  const isNew = present > 0 && present !== known.get(mode);
  known.set(mode, present);
  if (!isNew || behind.has(mode)) return;
  behind.add(mode);
  queue = queue.then(async () => {
    behind.delete(mode);
    if (!(await call(mode, "POST"))) known.delete(mode);
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  });
}

/**
 * @param {string} mode
 * @returns {Promise<boolean>} Whether it worked.
 */
export function resetHighScore(mode) {
  const reset = queue.then(() => call(mode, "DELETE"));
  queue = reset.then(() => {});
  return reset;
}

addEventListener("pagehide", () => {
  for (const mode of behind) call(mode, "POST");
});
