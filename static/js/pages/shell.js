// What every page has: the settings, and how dialogs and clicks behave.
import "./name.js";
import "./stray-clicks.js";
import { all, byId, setText } from "../lib/dom.js";
import { t } from "../lib/page.js";
import { changeSettings, settings } from "../lib/settings.js";

const fields = /** @type {HTMLInputElement[]} */ (all("[data-setting]"));

function showSettings() {
  for (const field of fields) {
    const name = /** @type {keyof typeof settings} */ (field.dataset.setting);
    const value = settings[name];
    if (typeof value === "boolean") field.checked = value;
    else field.value = String(value);
    if (typeof value === "number") {
      const text = value ? t("{count} ms", { count: value }) : t("Instant");
      setText(byId(`${name}-value`), text);
      field.setAttribute("aria-valuetext", text);
    }
  }
}

for (const field of fields) {
  field.oninput = () => {
    const value = { checkbox: field.checked, range: Number(field.value) }[field.type];
    changeSettings({ [String(field.dataset.setting)]: value ?? field.value });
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

byId("open-settings").addEventListener("click", () =>
  /** @type {HTMLDialogElement} */ (byId("settings")).showModal(),
);
addEventListener("settings", showSettings);
showSettings();
