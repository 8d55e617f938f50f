import { api, sleep } from "../lib/api.js";

const POLL_MS = 250;
const RETRY_MS = 2000;

/**
 * Ask for a review until it is ready.
 * @param {string} replay
 * @param {number | string} seat
 * @param {(progress: number | null) => boolean} goesOn Gets null while the server cannot say.
 * @returns {Promise<{report?: ReviewReport, error?: string}>} Neither, if it was given up.
 */
export async function fetchReview(replay, seat, goesOn) {
  for (;;) {
    const { status, body } = await api("GET", `api/replays/${replay}/review?seat=${seat}`);
    if (!goesOn(status === 200 ? 1 : (body?.progress ?? null))) return {};
    if (status === 200) return { report: body };
    if (status >= 400 && status < 500) return { error: String(body?.error) };
    await sleep(status === 202 ? POLL_MS : RETRY_MS);
  }
}
