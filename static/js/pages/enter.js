// The way into a private server, by its password or by the key of an invitation.
import { api } from "../lib/api.js";
import { byId, setText } from "../lib/dom.js";
import { takeKeyFromAddress } from "../lib/guest-key.js";
import { page, t } from "../lib/page.js";

const UNAUTHORIZED = 401;
const field = /** @type {HTMLInputElement} */ (byId("password"));

/**
 * @param {{password: string} | {key: string}} credentials
 * @returns {Promise<string | null>} What went wrong.
 */
async function enter(credentials) {
  const { ok, body } = await api("POST", "api/enter", { send: credentials });
  if (!ok) return body?.error ?? t("There is no connection, so that was not done.");
  const { status } = await api("POST", "api/knock");
  return status === UNAUTHORIZED
    ? t("Allow cookies for this page, so that it can let you in.")
    : null;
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

function useInvitation() {
  const key = takeKeyFromAddress();
  if (!key) return;
  setText(byId("news"), t("Opening your invitation…"));
  tryToEnter({ key });
}

byId("enter").onsubmit = (event) => {
  event.preventDefault();
  tryToEnter({ password: field.value });
};
addEventListener("hashchange", useInvitation);
useInvitation();
