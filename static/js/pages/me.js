// The player's own page: their devices, and what they can do with their data.
import "./shell.js";
import "./coaching.js";
import { api, sleep } from "../lib/api.js";
import { all, byId, dialogById, setText } from "../lib/dom.js";
import { warnGuest } from "../lib/guest.js";
import { explain, toast } from "../lib/notices.js";
import { t, url } from "../lib/page.js";
import { ask } from "../lib/question.js";
import { forgetSettings } from "../lib/settings.js";
import { sharedAddress } from "../lib/share.js";

const ANSWER_MS = 10_000;
const QUIET_SQUARES = 3; // around a QR code
const LOOK_MS = 1500;

let isWaiting = false;

/**
 * One at a time. Null if it failed, and the player has been told why.
 * @param {string} method
 * @param {string} path
 * @param {object} [fields]
 */
async function call(method, path, fields) {
  if (isWaiting) return null;
  isWaiting = true;
  const { body } = await api(method, `api/me${path}`, { send: fields, timeoutMs: ANSWER_MS });
  isWaiting = false;
  if (!body) explain({ code: "unanswered" });
  else if (body.error) toast(body.error);
  else return body;
  return null;
}

/** @param {string} news Told once the page is back. */
function showAnew(news) {
  history.replaceState({ news }, "", url("me"));
  location.reload();
}

/** @param {string[] | null} rows Of 0 and 1. */
function drawQr(rows) {
  const picture = byId("pair-qr");
  picture.toggleAttribute("hidden", !rows);
  const side = (rows?.length ?? 0) + 2 * QUIET_SQUARES;
  const squares = rows?.flatMap((row, y) =>
    Array.from(row, (mark, x) => (mark === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  picture.setAttribute("viewBox", `${-QUIET_SQUARES} ${-QUIET_SQUARES} ${side} ${side}`);
  picture.firstElementChild?.setAttribute("d", squares?.join("") ?? "");
}

/** @param {number} known How many devices there were. */
async function waitForDevice(known) {
  while (dialogById("pairing").open) {
    await sleep(LOOK_MS);
    const { ok, body } = await api("GET", "api/me/devices");
    if (ok && body.count > known) return showAnew(t("Both devices are you now."));
  }
}

/** @param {string} code */
async function claim(code) {
  const other = await call("POST", "/peek", { code });
  if (!other) return;
  if (other.isOwn) return toast(t("That code is your own. Enter it on your other device."));
  const question = t(
    "Play as {name} on this device? All that you have played here is added to that player, and their other devices can see it.",
    { name: other.name },
  );
  if ((await ask(question, t("Yes, that is me"))) && (await call("POST", "/claim", { code })))
    showAnew(t("Both devices are you now."));
}

function claimFromAddress() {
  const code = /^#([A-Z0-9]{8})$/.exec(location.hash)?.[1];
  if (!code) return;
  history.replaceState(null, "", url("me"));
  claim(code);
}

byId("pair").onclick = async () => {
  const offer = await call("POST", `/pair?${new URLSearchParams({ at: sharedAddress() ?? "" })}`);
  if (!offer) return;
  drawQr(offer.qr);
  setText(byId("pair-code"), offer.code.replace(/.{4}/, "$& "));
  dialogById("pairing").showModal();
  waitForDevice(offer.devices);
};
byId("claim").onsubmit = (event) => {
  event.preventDefault();
  claim(/** @type {HTMLInputElement} */ (byId("claim-code")).value);
};
for (const each of all("[data-device]")) {
  each.onclick = async () => {
    const question = t("Sign that device out? It becomes a new player, and your games stay here.");
    const isSure = await ask(question, t("Sign out"));
    if (isSure && (await call("DELETE", `/devices/${each.dataset.device}`)))
      showAnew(t("That device is signed out."));
  };
}
for (const each of all("[data-clash]")) {
  each.onclick = async () => {
    const choice = { keep: each.dataset.keep === "true" };
    const isSure = await ask(t("Keep this game, and give up the other?"), t("Keep this one"));
    if (isSure && (await call("POST", `/clashes/${each.dataset.clash}`, choice)))
      showAnew(t("Your choice is saved."));
  };
}
byId("erase").onclick = async () => {
  const question = t(
    "Delete your chosen name, saved games, results, replays and leaderboard entries, on all of your devices? This cannot be undone.",
  );
  if (!((await ask(question, t("Delete it all"))) && (await call("DELETE", "")))) return;
  forgetSettings();
  showAnew(t("It is all deleted."));
};
byId("open-naming").onclick = () => dialogById("naming").showModal();
if (location.hash === "#name") {
  history.replaceState(null, "", url("me"));
  dialogById("naming").showModal();
  /** @type {HTMLInputElement} */ (byId("new-name")).select();
}
addEventListener("hashchange", claimFromAddress);
warnGuest();
if (history.state?.news) toast(history.state.news);
history.replaceState(null, "");
claimFromAddress();
