// The way into a private server, by its password or by the key of an invitation.
import "../lib/reveal.js";
import { api, sleep, UNAUTHORIZED } from "../lib/api.js";
import { byId, setText } from "../lib/dom.js";
import { keyIn } from "../lib/guest-key.js";
import { page, t } from "../lib/page.js";

const ANSWER_MS = 10_000;
const RETRY_MS = 1000;
const field = /** @type {HTMLInputElement} */ (byId("password"));

/**
 * It keeps trying while there is no answer.
 * @param {{password: string} | {key: string}} credentials
 * @returns {Promise<string | null>} What went wrong.
 */
async function enter(credentials) {
  for (;;) {
    const { ok, body } = await api("POST", "api/enter", {
      send: credentials,
      timeoutMs: ANSWER_MS,
    });
    if (body?.error) return body.error;
    const status = ok && (await api("POST", "api/knock", { timeoutMs: ANSWER_MS })).status;
    if (status === UNAUTHORIZED)
      return t("Allow cookies for this page, so that it can let you in.");
    if (status) return null;
    setText(byId("news"), t("Connection lost. Reconnecting…"));
    await sleep(RETRY_MS);
  }
}

/** @param {{password: string} | {key: string}} credentials */
async function tryToEnter(credentials) {
  byId("enter").inert = true;
  const problem = await enter(credentials);
  // An owner's link that has been used leads nowhere.
  if (!problem)
    return location.pathname.endsWith("/claim") ? location.replace(page.root) : location.reload();
  setText(byId("news"), problem);
  byId("enter").inert = false;
  field.select();
}

/** The key stays in the address until it has let the guest in, so another browser can have it. */
function useInvitation() {
  const key = keyIn(location.hash);
  if (key === undefined) return;
  setText(byId("news"), t("Opening your invitation…"));
  tryToEnter({ key });
}

byId("enter").onsubmit = (event) => {
  event.preventDefault();
  const key = field.value.includes("://") ? keyIn(field.value) : undefined;
  tryToEnter(key ? { key } : { password: field.value });
};
addEventListener("hashchange", useInvitation);
useInvitation();
