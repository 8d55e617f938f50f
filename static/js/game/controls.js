// The keys shown beside the board, and their editor in the settings.

import {
  ACTIONS,
  actionOf,
  bind,
  controlName,
  controlsOf,
  hasSoftDrop,
  keyNames,
  NOBODY,
} from "../input/actions.js";
import { button, byId, make } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import { page, t } from "../lib/page.js";
import { changeSettings, DEFAULTS } from "../lib/settings.js";

const UNLISTED = ["confirm", "mute"];
/** @type {Record<string, string>} */
const LOOKS = { read: "unseen", pause: "solo", restart: "solo", hint: "solo" };
/** The action that gets the next control to be pressed. @type {string | null} */
let listening = null;

/** @param {Snapshot} now */
export function showKeys({ mode, exercise }) {
  const { keys: codes } = page.modes[mode];
  const downDrops = ACTIONS.down.repeats === "fall" && !hasSoftDrop(codes);
  const rows = Object.entries(ACTIONS).flatMap(([action, { label, code }]) => {
    const isAbsent = code && action !== "pause" && !codes.includes(code);
    if (exercise && (action === "undo" || action === "pause")) return [];
    if (isAbsent || UNLISTED.includes(action) || (downDrops && action === "down")) return [];
    const names = [action, ...(downDrops && action === "drop" ? ["down"] : [])].flatMap(keyNames);
    const look = { class: LOOKS[action] ?? "" };
    const keys = names.map((name) => make("kbd", {}, name));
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
  if (!action || document.activeElement?.id !== `add-${action}`) return false;
  const owner = actionOf(control);
  if (/^(Meta|OS)/.test(control)) toast(t("That key is kept for the system’s shortcuts."));
  else if (control !== "Tab" && (control !== "Escape" || action === "pause")) {
    bind(control, action);
    const taken = { key: controlName(control), action: ACTIONS[owner ?? action].label };
    const isLast = owner && !control.startsWith("Pad") && !keyNames(owner).length;
    if (isLast) toast(t("{key} was taken from “{action}”, which now has no key.", taken));
    else if (owner && owner !== action) toast(t("{key} was taken from “{action}”.", taken));
  }
  showBindings(action);
  return control !== "Tab";
}

/**
 * A button that waits for a control from when it is pressed until it loses the focus.
 * @param {string} action
 */
function addButton(action) {
  const add = button({ class: "add", id: `add-${action}` }, () => {
    add.focus(); // Safari's buttons do not take it when clicked
    setListening(true);
  });
  /** @param {boolean} isListening */
  function setListening(isListening) {
    listening = isListening ? action : null;
    const { label } = ACTIONS[action];
    add.title = isListening ? t("Press a key…") : t("Add a key for {action}", { action: label });
    add.setAttribute("aria-label", add.title);
    add.textContent = isListening ? add.title : "+";
  }
  add.onblur = () => setListening(false);
  setListening(false);
  return add;
}

/** @param {string} [focus] The action whose "add" button gets the focus. */
function showBindings(focus) {
  const rows = Object.entries(ACTIONS).map(([action, { label }]) => {
    const chips = controlsOf(action).map((control) => {
      const title = t("Remove {key}", { key: controlName(control) });
      const remove = () => {
        bind(control, NOBODY);
        showBindings(action);
      };
      return button({ title, "aria-label": title }, remove, controlName(control));
    });
    const warning = keyNames(action).length ? "" : make("b", { class: "no-key" }, t("No key"));
    const group = make("div", { role: "group", "aria-label": label }, ...chips, addButton(action));
    return make("div", { class: "setting" }, make("span", {}, label, warning), group);
  });
  byId("bindings").replaceChildren(...rows);
  if (focus) byId(`add-${focus}`).focus();
}

byId("reset-controls").onclick = () => {
  const { delay, repeat, softDrop, dasCut } = DEFAULTS;
  const timing = page.game === "tetris" && { delay, repeat, softDrop, dasCut };
  changeSettings({ ...timing, bindings: { [page.game]: {} } });
  showBindings();
};
byId("open-settings").addEventListener("click", () => showBindings());
