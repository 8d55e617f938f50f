import { asPerson, url } from "./page.js";

/**
 * Ask the server. It never throws: with no answer in time, the status is 0.
 * @param {string} method
 * @param {string} path
 * @param {{send?: unknown, timeoutMs?: number, keepalive?: boolean}} [options] A file is sent as it is.
 * @returns {Promise<{status: number, ok: boolean, body: any}>} The body is null unless it is JSON.
 */
export async function api(method, path, { send, timeoutMs, keepalive } = {}) {
  const body = send instanceof Blob ? send : JSON.stringify(send);
  const signal = timeoutMs ? AbortSignal.timeout(timeoutMs) : null;
  try {
    const answer = await fetch(url(asPerson(path)), { method, body, signal, keepalive });
    const isJson = answer.headers.get("Content-Type")?.includes("json");
    return { status: answer.status, ok: answer.ok, body: isJson ? await answer.json() : null };
  } catch {
    return { status: 0, ok: false, body: null };
  }
}

/** @param {number} ms */
export const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
