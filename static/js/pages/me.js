// The player's own page: their devices, and what they can do with their data.
import "../shell/shell.js";
import "./coaching.js";
import { api, sleep } from "../lib/api.js";
import { all, byId, dialogById } from "../lib/dom.js";
import { warnGuest } from "../lib/guest.js";
import { toast } from "../lib/notices.js";
import { t, url } from "../lib/page.js";
import { ask } from "../lib/question.js";
import { forgetSettings } from "../lib/settings.js";
import { sharedAddress } from "../lib/share.js";
import { showCodeLink } from "./code-link.js";
import { call, showAnew } from "./own-calls.js";
import { followAddress, onSubmit } from "./ways-in.js";

const LOOK_MS = 1500;

/** @param {number} known How many devices there were. */
async function waitForDevice(known) {
  while (dialogById("pairing").open) {
    await sleep(LOOK_MS);
    const { ok, body } = await api("GET", "api/me/devices");
    if (ok && body.count > known) return showAnew(t("Both devices are you now."));
  }
}

async function addPerson() {
  const name = /** @type {HTMLInputElement} */ (byId("person-name")).value;
  /** @type {FromRoute.People | undefined} */
  const here = await call("GET", "people");
  const same = here?.people.find((each) => each.name.toLowerCase() === name.trim().toLowerCase());
  if (same) return showAnew(t("You are {name} on this device.", { name: same.name }), same.local);
  const local = here?.free[0];
  const added = local !== undefined && (await call("PUT", "name", name, local));
  if (!added) return;
  if (added.hasNamesake) location.assign(url(`me?local=${local}#return`));
  else showAnew(t("You are {name} on this device.", { name: added.name }), local);
}

byId("pair").onclick = async () => {
  const offer = await call("POST", `me/pair?${new URLSearchParams({ at: sharedAddress() ?? "" })}`);
  if (!offer) return;
  showCodeLink(offer);
  waitForDevice(offer.devices);
};
byId("add-person")?.addEventListener("click", () => dialogById("adding").showModal());
onSubmit("adding-form", addPerson);
for (const each of all("[data-device]")) {
  each.onclick = async () => {
    const question = t("Sign that device out? It becomes a new player, and your games stay here.");
    const isSure = await ask(question, t("Sign out"));
    if (isSure && (await call("DELETE", `me/devices/${each.dataset.device}`)))
      showAnew(t("That device is signed out."));
  };
}
for (const each of all("[data-clash]")) {
  each.onclick = async () => {
    const choice = { keep: each.dataset.keep === "true" };
    const isSure = await ask(t("Keep this game, and give up the other?"), t("Keep this one"));
    if (isSure && (await call("POST", `me/clashes/${each.dataset.clash}`, choice)))
      showAnew(t("Your choice is saved."));
  };
}
byId("erase").onclick = async () => {
  const question = t(
    "{name}, delete your chosen name, saved games, results, replays and leaderboard entries, on all of your devices? This cannot be undone.",
    { name: String(document.querySelector("h1")?.textContent).trim() },
  );
  if (!((await ask(question, t("Delete it all"))) && (await call("DELETE", "me")))) return;
  forgetSettings();
  showAnew(t("It is all deleted."));
};
byId("open-naming").onclick = () => dialogById("naming").showModal();
warnGuest();
if (history.state?.news) toast(history.state.news);
history.replaceState(null, "");
followAddress();
