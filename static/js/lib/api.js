import { asPerson, page, url } from "./page.js";

export const UNAUTHORIZED = 401;

/**
 * Ask the server. It never throws: with no answer in time, the status is 0.
 * @param {string} method
 * @param {string} path
 * @param {{send?: unknown, timeoutMs?: number, keepalive?: boolean, local?: number}} [options] A file is sent as it is.
 * @returns {Promise<{status: number, ok: boolean, body: any}>} The body is null unless it is JSON.
 */
export async function api(method, path, { send, timeoutMs, keepalive, local } = {}) {
  const body = send instanceof Blob ? send : JSON.stringify(send);
  const signal = timeoutMs ? AbortSignal.timeout(timeoutMs) : null;
  try {
    const answer = await fetch(url(asPerson(path, local)), { method, body, signal, keepalive });
    // The password has changed, and the page that comes will ask for it.
    if (answer.status === UNAUTHORIZED && !page.isOutside) return await leave();
    const isJson = answer.headers.get("Content-Type")?.includes("json");
    return { status: answer.status, ok: answer.ok, body: isJson ? await answer.json() : null };
  } catch {
    return { status: 0, ok: false, body: null };
  }
}

/** @returns {Promise<never>} So that nothing is tried again meanwhile. */
const leave = () => new Promise(() => location.reload());

/** @param {number} ms */
export const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
