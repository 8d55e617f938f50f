// The keys shown beside the board, and their editor in the settings.
import { button, byId, make } from "../dom.js";
import { ACTIONS, bind, controlName, controlsOf, keyNames } from "../input/actions.js";
import { page, t } from "../page.js";
import { changeSettings, DEFAULTS, settings } from "../settings.js";

const UNLISTED = ["confirm", "mute"];
/** The action that gets the next control to be pressed. @type {string | null} */
let listening = null;

/** @param {(code: number) => boolean} accepts */
export function showKeys(accepts) {
  const rows = Object.entries(ACTIONS).flatMap(([action, { label, code }]) => {
    if (UNLISTED.includes(action) || (code && action !== "pause" && !accepts(code))) return [];
    const keys = keyNames(action).map((name) => make("kbd", {}, name));
    const look = { class: action === "read" ? "unseen" : "" }; // of use only with a screen reader
    return [make("dt", look, label), make("dd", look, ...keys)];
  });
  byId("keys").replaceChildren(...rows);
}

/**
 * Take a control if the editor is waiting for one.
 * @param {string} control
 */
export function captureControl(control) {
  const action = listening;
  if (!action) return false;
  listening = null;
  if (control !== "Escape" && control !== "Tab") bind(control, action);
  showBindings(action);
  return true;
}

/** @param {string} [focus] The action whose "add" button gets the focus. */
function showBindings(focus) {
  const rows = Object.entries(ACTIONS).map(([action, { label }]) => {
    const chips = controlsOf(action).map((control) => {
      const title = t("Remove {key}", { key: controlName(control) });
      const remove = () => {
        bind(control, null);
        showBindings(action);
      };
      return button({ title, "aria-label": title }, remove, controlName(control));
    });
    const isListening = listening === action;
    const title = isListening ? t("Press a key…") : t("Add a key for {action}", { action: label });
    const listen = () => {
      listening = action;
      showBindings(action);
    };
    const attributes = { class: "add", id: `add-${action}`, title, "aria-label": title };
    const add = button(attributes, listen, isListening ? title : "+");
    const group = make("div", { role: "group", "aria-label": label }, ...chips, add);
    return make("div", { class: "setting" }, make("span", {}, label), group);
  });
  byId("bindings").replaceChildren(...rows);
  if (focus) byId(`add-${focus}`).focus();
}

byId("reset-controls").onclick = () => {
  const { delay, repeat, softDrop } = page.game === "tetris" ? DEFAULTS : settings;
  changeSettings({ delay, repeat, softDrop, bindings: { ...settings.bindings, [page.game]: {} } });
  showBindings();
};
byId("open-settings").addEventListener("click", () => showBindings());
byId("settings").addEventListener("close", () => {
  listening = null;
});
