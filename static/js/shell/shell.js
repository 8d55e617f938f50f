// What every page has: the settings, and how dialogs and clicks behave.
import "./name.js";
import "./news.js";
import "./stray-clicks.js";
import { all, byId, dialogById } from "../lib/dom.js";
import { dropKeyFromAddress } from "../lib/guest-key.js";
import { toast } from "../lib/notices.js";
import { page, t } from "../lib/page.js";
import { changeSettings, settings } from "../lib/settings.js";

const COMPOSING = 229;

const fields = /** @type {HTMLInputElement[]} */ (all("[data-setting], [data-typed]"));

/** @param {HTMLInputElement} field */
const nameOf = ({ dataset }) =>
  /** @type {keyof typeof settings} */ (dataset.setting ?? dataset.typed);

function showSettings() {
  for (const field of fields) {
    const value = settings[nameOf(field)];
    if (typeof value === "boolean") field.checked = value;
    else if (field.type !== "number" || field.valueAsNumber !== value) field.value = String(value);
  }
}

/**
 * Undefined if a figure has been deleted.
 * @param {HTMLInputElement} field
 */
function valueIn({ type, checked, value, min, max }) {
  if (type === "checkbox") return checked;
  if (type !== "range" && type !== "number") return value;
  if (value) return Math.round(Math.min(Math.max(Number(value), Number(min)), Number(max)));
}

// Only a finished change is saved: a figure may be half typed, and a touch may become a scroll.
for (const field of fields) {
  const name = nameOf(field);
  field.addEventListener("change", () => {
    const value = valueIn(field);
    if (value === undefined || value === settings[name]) showSettings();
    else changeSettings({ [name]: value });
  });
  if (field.type !== "range") continue;
  field.onpointercancel = showSettings;
  field.oninput = () => {
    for (const each of fields) if (each.dataset.typed === name) each.value = field.value;
  };
}

// This key is an input method's. Safari sends it after the composition, so `isComposing` misses it.
addEventListener(
  "keydown",
  (event) => {
    if (event.keyCode !== COMPOSING || !(event.target instanceof HTMLInputElement)) return;
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

dropKeyFromAddress();
addEventListener("hashchange", dropKeyFromAddress);

// A cookie has each choice now. Left in the address, it would undo a later one, or a friend's.
const here = new URL(location.href);
for (const choice of ["lang", "local"]) here.searchParams.delete(choice);
if (here.search !== location.search) history.replaceState(history.state, "", here);

for (const choice of all("[data-language]")) {
  choice.onclick = () => {
    const address = new URL(location.href);
    address.searchParams.set("lang", String(choice.dataset.language));
    location.replace(address);
  };
}

for (const dialog of /** @type {HTMLDialogElement[]} */ (all("dialog"))) {
  dialog.addEventListener("close", () => document.body.append(byId("toasts")));
  dialog.addEventListener("click", ({ clientX: x, clientY: y, target }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
  });
}

if (page.notice === "signed_out")
  toast(t("This device was signed out by another, so you are a new player here."));
if (page.notice === "erased")
  toast(t("Your data was deleted on another device, so you are a new player here."));
if (page.notice === "removed")
  toast(t("The owner of this server removed your player, so you are a new player here."));

// A page that the browser kept alive knows nothing of what has happened since.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  document.body.hidden = true;
  location.reload();
});

byId("open-settings").addEventListener("click", () => dialogById("settings").showModal());
byId("vibration").hidden = !("vibrate" in navigator && matchMedia("(pointer: coarse)").matches);
addEventListener("settings", showSettings);
showSettings();
