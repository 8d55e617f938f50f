// The player's name, in every field and every tab that shows it.
import { api, sleep } from "../lib/api.js";
import { all, make } from "../lib/dom.js";
import { explain, isCutOff, toast } from "../lib/notices.js";
import { page, t, url } from "../lib/page.js";

const ANSWER_MS = 2500;
const RETRY_MS = 1000;
const STORAGE_FULL = 507;

const fields = /** @type {HTMLInputElement[]} */ (all("[data-name]"));
const otherTabs = openChannel();
/** The newest name that the server has yet to answer. @type {string | null} */
let unsaved = null;
let deliver = put;

function openChannel() {
  try {
    return new BroadcastChannel(`tilehall-name ${page.local}`);
  } catch {
    return null; // Firefox refuses while it blocks cookies
  }
}

/**
 * Without a cookie, the server knows the player only by their socket.
 * @param {import("../lib/connection.js").Connection} connection
 */
export function sendNamesBy(connection) {
  deliver = async (name) => {
    if (!connection.live) return null;
    const answer = await connection.request({ type: "name", name });
    if (isCutOff(answer)) return null;
    return answer.type === "error" ? { code: answer.code } : { name };
  };
}

/** A newcomer is asked once, and takes the name that is offered by going on. */
export function acceptOfferedName() {
  for (const field of all("[data-asking] > [data-name]")) field.dispatchEvent(new Event("change"));
}

/** @param {string} name */
export function showName(name) {
  for (const field of fields) field.value = field.defaultValue = name;
  for (const each of all("[data-shows-name]")) each.textContent = name;
  for (const each of all("[data-asking]")) each.removeAttribute("data-asking");
}

/**
 * @param {string} name
 * @returns {Promise<{name?: string, code?: string, hasNamesake?: boolean} | null>} No name if it is refused; null if there is no answer.
 */
async function put(name) {
  const options = { send: name, timeoutMs: ANSWER_MS, keepalive: true };
  const { status, ok, body } = await api("PUT", "api/name", options);
  if (status === STORAGE_FULL) return { code: "storage_full" };
  return ok || status === 400 ? body : null;
}

/** @param {string} name */
function askIfReturning(name) {
  const link = make("a", { href: url("me#return"), id: "is-that-you" }, t("Played here before?"));
  toast(t("Someone here is called {name} already.", { name }), link);
}

/** One request at a time, until the last name typed has an answer. */
async function save() {
  let saved = fields[0].defaultValue;
  let isTold = false;
  while (unsaved !== null) {
    const name = unsaved;
    const answer = await deliver(name.slice(0, 600)); // far too long, but small enough to send
    if (!answer) {
      if (!isTold) toast(t("Your name is not saved yet. This page will keep trying."));
      isTold = true;
      await sleep(RETRY_MS);
      continue;
    }
    if (answer.name) {
      saved = answer.name;
      otherTabs?.postMessage(saved);
      if (answer.hasNamesake) askIfReturning(saved);
    } else explain({ code: answer.code ?? "bad_name" });
    if (unsaved === name) unsaved = null;
  }
  showName(saved);
}

// If the browser brings this page back, the player may have a newer name.
addEventListener("pagehide", () => {
  unsaved = null;
});
otherTabs?.addEventListener("message", ({ data }) => unsaved === null && showName(String(data)));
for (const field of fields) {
  const [{ form }, dialog] = [field, field.closest("dialog")];
  const accept = () => {
    const isSaving = unsaved !== null;
    unsaved = field.value;
    if (!isSaving) save();
  };
  const giveUp = () => {
    field.value = unsaved ?? field.defaultValue;
  };
  field.onkeydown = ({ key }) => {
    if (key === "Escape") giveUp();
    if (key === "Enter" && !form) field.blur();
  };
  // A field in a form waits for its OK. Any other is done when it is left.
  if (form) form.onsubmit = accept;
  else field.onchange = accept;
  dialog?.addEventListener(form ? "close" : "cancel", giveUp);
}
