// How the player's own page asks for a change, and shows what came of it.
import { api } from "../lib/api.js";
import { explain, toast } from "../lib/notices.js";
import { page, url } from "../lib/page.js";

const ANSWER_MS = 10_000;

let isWaiting = false;

/**
 * One at a time. Null if it failed, and the player has been told why.
 * @param {string} method
 * @param {string} path Under `api/`.
 * @param {unknown} [send]
 * @param {number} [local] For another person than the page's own.
 */
export async function call(method, path, send, local = page.local) {
  if (isWaiting) return null;
  isWaiting = true;
  const of = local === page.local ? `${path.includes("?") ? "&" : "?"}of=${page.tag}` : "";
  const { body } = await api(method, `api/${path}${of}`, { send, local, timeoutMs: ANSWER_MS });
  isWaiting = false;
  if (!body) explain({ code: "unanswered" });
  else if (body.code === "other_player") showAnew(body.error);
  else if (body.error) toast(body.error);
  else return body;
  return null;
}

/**
 * @param {string} news Told once the page is back.
 * @param {number} [local] Whose page that is.
 */
export function showAnew(news, local = page.local) {
  history.replaceState({ news }, "", url(local === page.local ? "me" : `me?local=${local}`));
  location.reload();
}
