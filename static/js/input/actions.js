// What a player can do, the protocol's key code for it, and the controls that do it.
import { byId } from "../dom.js";
import { page, t } from "../page.js";
import { changeSettings, settings } from "../settings.js";

/**
 * `controls` are `KeyboardEvent.code`s, which name a key's position whatever the layout or input
 * method, or `Pad` and the number of a standard gamepad's button. `repeats` names the pace when held.
 * @typedef {{label: string, code?: number, controls: string[], repeats?: string}} Action
 */

export const ENTER = 13;

/** For a key that moves one step, the key that goes all the way. @type {Record<number, number>} */
export const ALL_THE_WAY = { 37: 36, 39: 35, 40: 34 };

const left = { label: t("Left"), code: 37, controls: ["ArrowLeft", "KeyA", "Pad14"] };
const right = { label: t("Right"), code: 39, controls: ["ArrowRight", "KeyD", "Pad15"] };
const down = { label: t("Down"), code: 40, controls: ["ArrowDown", "KeyS", "Pad13"] };
const restart = { label: t("New game"), controls: ["KeyR", "Pad8"] };
const mute = { label: t("Mute"), controls: ["KeyM"] };

/** @type {Record<string, Action>} */
export const ACTIONS = {
  2048: {
    left: { ...left, repeats: "slide" },
    right: { ...right, repeats: "slide" },
    up: { label: t("Up"), code: 38, controls: ["ArrowUp", "KeyW", "Pad12"], repeats: "slide" },
    down: { ...down, repeats: "slide" },
    undo: { label: t("Undo"), code: 85, controls: ["KeyU", "Pad1"], repeats: "slide" },
    confirm: { label: t("Continue"), code: ENTER, controls: ["Enter", "Pad0", "Pad9"] },
    restart,
    read: { label: t("Read the board aloud"), controls: ["KeyB"] },
    mute,
  },
  tetris: {
    left: { ...left, repeats: "steer" },
    right: { ...right, repeats: "steer" },
    rotate: { label: t("Rotate"), code: 38, controls: ["ArrowUp", "KeyW", "KeyX", "Pad1"] },
    rotateBack: { label: t("Rotate back"), code: 90, controls: ["KeyZ", "Pad0"] },
    down: { ...down, repeats: "fall" },
    drop: { label: t("Hard drop"), code: 32, controls: ["Space", "Pad12"] },
    hold: { label: t("Hold"), code: 67, controls: ["KeyC", "Pad4", "Pad5"] },
    pause: { label: t("Pause"), code: 80, controls: ["KeyP", "Escape", "Pad3"] },
    confirm: { label: t("Start"), code: ENTER, controls: ["Enter", "Pad9"] },
    restart,
    mute,
  },
}[page.game];

/**
 * Whether the mode on the page has a key.
 * @param {number} code
 */
export const modeHas = (code) => page.modes[String(byId("play").dataset.mode)].keys.includes(code);

/** Without it, as in classic Tetris, "down" drops the piece all the way. */
export const hasSoftDrop = () => modeHas(ALL_THE_WAY[40]);

/** @param {string} action */
export function controlsOf(action) {
  const chosen = settings.bindings[page.game]?.[action];
  return Array.isArray(chosen) ? chosen.map(String) : ACTIONS[action].controls;
}

/** @param {string} control */
export const actionOf = (control) =>
  Object.keys(ACTIONS).find((action) => controlsOf(action).includes(control));

/**
 * Give a control to an action, or to none. No control ever does two things.
 * @param {string} control
 * @param {string | null} owner
 */
export function bind(control, owner) {
  const entries = Object.keys(ACTIONS).map((action) => {
    const others = controlsOf(action).filter((each) => each !== control);
    return [action, action === owner ? [...others, control] : others];
  });
  changeSettings({ bindings: { ...settings.bindings, [page.game]: Object.fromEntries(entries) } });
}

const PAD_BUTTONS = "A B X Y LB RB LT RT Select Start LS RS ↑ ↓ ← →".split(" ");
/** @type {Record<string, string>} */
const KEY_NAMES = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
  Comma: ",",
  Period: ".",
  Slash: "/",
  Semicolon: ";",
  Space: t("Space"),
};

/** @param {string} control */
export function controlName(control) {
  const spelledOut = control.replace(/^Key|^Digit/, "").replace(/([a-z])([A-Z\d])/g, "$1 $2");
  if (!control.startsWith("Pad")) return KEY_NAMES[control] ?? spelledOut;
  return t("Pad {button}", { button: PAD_BUTTONS[Number(control.slice(3))] ?? control.slice(3) });
}

/** @param {string} action */
export const keyNames = (action) =>
  controlsOf(action)
    .filter((control) => !control.startsWith("Pad"))
    .map(controlName);
