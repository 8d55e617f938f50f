// What every page has: the settings, and how dialogs and clicks behave.
import "./name.js";
import "./stray-clicks.js";
import { all, byId } from "../lib/dom.js";
import { changeSettings, settings } from "../lib/settings.js";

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

for (const field of fields) {
  const isTyped = field.type === "number";
  field.oninput = () => {
    if (isTyped && !(field.value && field.validity.valid)) return; // it may be half typed
    const figure = field.valueAsNumber;
    const value = { checkbox: field.checked, range: figure, number: figure }[field.type];
    changeSettings({ [nameOf(field)]: value ?? field.value });
  };
  if (isTyped)
    field.onchange = () => {
      const within = Math.min(Math.max(field.valueAsNumber, Number(field.min)), Number(field.max));
      changeSettings(field.value ? { [nameOf(field)]: Math.round(within) } : {});
    };
}

// The cookie has the choice now. Left in the address, it would undo a later one, or a friend's.
const here = new URL(location.href);
here.searchParams.delete("lang");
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

// A page that the browser kept alive knows nothing of what has happened since.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  document.body.hidden = true;
  location.reload();
});

byId("open-settings").addEventListener("click", () =>
  /** @type {HTMLDialogElement} */ (byId("settings")).showModal(),
);
byId("vibration").hidden = !("vibrate" in navigator && matchMedia("(pointer: coarse)").matches);
addEventListener("settings", showSettings);
showSettings();
