// What a player can do, the protocol's key code for it, and the controls that do it.
import { page, t } from "../lib/page.js";
import { changeSettings, settings } from "../lib/settings.js";

/**
 * `controls` are `KeyboardEvent.code`s, which name a key's position whatever the layout or input
 * method, or begin with `Pad`. `spares` are habits from other games: they go unlisted, and work
 * until the player gives them another use or removes them. `repeats` names the pace when held.
 * @typedef {{label: string, code?: number, controls: string[], spares?: string[], repeats?: string}} Action
 */

export const ENTER = 13;

/** For a key that moves one step, the key that goes all the way. @type {Record<number, number>} */
export const ALL_THE_WAY = { 37: 36, 39: 35, 40: 34 };

const left = { label: t("Left"), code: 37, controls: ["ArrowLeft", "KeyA", "Pad14"] };
const right = { label: t("Right"), code: 39, controls: ["ArrowRight", "KeyD", "Pad15"] };
const down = { label: t("Down"), code: 40, controls: ["ArrowDown", "KeyS", "Pad13"] };
const up = { label: t("Up"), code: 38, controls: ["ArrowUp", "KeyW", "Pad12"] };
const undo = { label: t("Undo"), code: 85, controls: ["KeyU", "Pad1"] };
const rotate = { label: t("Turn"), code: 38, controls: ["ArrowUp", "KeyW", "KeyX", "Pad1"] };
const hold = { label: t("Hold"), code: 67, controls: ["KeyC", "Pad4", "Pad5"] };
const restart = { label: t("New game"), controls: ["KeyR", "Pad8"] };
const hint = { label: t("Hint"), controls: ["KeyT", "Pad2"] };
const mute = { label: t("Mute"), controls: ["KeyM"] };

/** @type {Record<string, Record<string, Action>>} */
export const ACTIONS_BY_GAME = {
  2048: {
    left: { ...left, spares: ["Numpad4", "KeyH"], repeats: "slide" },
    right: { ...right, spares: ["Numpad6", "KeyL"], repeats: "slide" },
    up: { ...up, spares: ["Numpad8", "KeyK"], repeats: "slide" },
    down: { ...down, spares: ["Numpad2", "KeyJ"], repeats: "slide" },
    undo: { ...undo, spares: ["Undo"], repeats: "slide" },
    confirm: { label: t("Continue"), code: ENTER, controls: ["Enter", "Pad0", "Pad9"] },
    restart,
    hint,
    read: { label: t("Read the board aloud"), controls: ["KeyB"] },
    mute,
  },
  tetris: {
    left: { ...left, spares: ["Numpad4"], repeats: "steer" },
    right: { ...right, spares: ["Numpad6"], repeats: "steer" },
    rotate: { ...rotate, spares: ["Numpad8"] },
    rotateBack: { label: t("Turn back"), code: 90, controls: ["KeyZ", "Pad0"] },
    halfTurn: { label: t("Half turn"), code: 86, controls: ["KeyV", "Pad6"] },
    down: { ...down, spares: ["Numpad2"], repeats: "fall" },
    drop: { label: t("Drop"), code: 32, controls: ["Space", "Pad12"] },
    hold: { ...hold, spares: ["ShiftLeft", "ShiftRight"] },
    undo: { ...undo, controls: ["KeyU", "Pad7"], spares: ["Undo"] },
    pause: { label: t("Pause"), code: 80, controls: ["KeyP", "Escape", "Pad3"] },
    confirm: { label: t("Start"), code: ENTER, controls: ["Enter", "Pad9"] },
    restart,
    hint,
    mute,
  },
};
export const ACTIONS = ACTIONS_BY_GAME[page.game];

/**
 * Without it, as in classic Tetris, "down" drops the piece all the way.
 * @param {number[]} keys A mode's.
 */
export const hasSoftDrop = (keys) => keys.includes(ALL_THE_WAY[40]);

/** Owns the controls that the player has removed. */
export const NOBODY = "nobody";

/** Which control does what, for one player at one game. */
export class Keymap {
  #actions;
  #bindings;

  /**
   * @param {string} game
   * @param {() => Record<string, Record<string, string[]>>} bindings The player's, by game.
   */
  constructor(game, bindings) {
    this.#actions = ACTIONS_BY_GAME[game] ?? {};
    this.#bindings = () => bindings()[game] ?? {};
    this.owners = [...Object.keys(this.#actions), NOBODY];
  }

  /** @param {string} owner */
  boundTo = (owner) => {
    const stored = this.#bindings();
    if (Array.isArray(stored[owner])) return stored[owner].map(String);
    // An action that is newer than the player's bindings takes none of their keys.
    const taken = Object.values(stored).flat();
    return (this.#actions[owner]?.controls ?? []).filter((control) => !taken.includes(control));
  };

  /** @param {string} control */
  isUnbound = (control) => !this.owners.some((owner) => this.boundTo(owner).includes(control));

  /** @param {string} action */
  controlsOf = (action) =>
    this.boundTo(action).concat(this.#actions[action].spares?.filter(this.isUnbound) ?? []);

  /** @param {string} control */
  actionOf = (control) =>
    Object.keys(this.#actions).find((action) => this.controlsOf(action).includes(control));
}

const own = new Keymap(page.game, () => settings.bindings);
const { boundTo } = own;
export const { isUnbound, controlsOf, actionOf } = own;

/**
 * Give a control to an action, or to `NOBODY`. No control ever does two things.
 * @param {string} control
 * @param {string} owner
 */
export function bind(control, owner) {
  const entries = own.owners.map((action) => {
    const others = boundTo(action).filter((each) => each !== control);
    return [action, action === owner ? [...others, control] : others];
  });
  changeSettings({ bindings: { [page.game]: Object.fromEntries(entries) } });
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
  Quote: "'",
  Backquote: "`",
  BracketLeft: "[",
  BracketRight: "]",
  Backslash: "\\",
  Minus: "-",
  Equal: "=",
  IntlBackslash: "<>",
  IntlYen: "¥",
  IntlRo: "ろ",
  NumpadAdd: "Numpad +",
  NumpadSubtract: "Numpad -",
  NumpadMultiply: "Numpad *",
  NumpadDivide: "Numpad /",
  NumpadDecimal: "Numpad .",
  NumpadComma: "Numpad ,",
  NumpadEqual: "Numpad =",
  ControlLeft: "Ctrl Left",
  ControlRight: "Ctrl Right",
  ContextMenu: "Menu",
  Space: t("Space"),
  Undo: "Ctrl+Z",
};

/** @param {string} control */
export function controlName(control) {
  const spelledOut = control.replace(/^Key|^Digit/, "").replace(/([a-z])([A-Z\d])/g, "$1 $2");
  if (!control.startsWith("Pad")) return KEY_NAMES[control] ?? spelledOut;
  if (control.startsWith("PadAxis")) return t("Pad axis {axis}", { axis: control.slice(7) });
  return t("Pad {button}", { button: PAD_BUTTONS[Number(control.slice(3))] ?? control.slice(3) });
}

/** @param {string} action */
export const keyNames = (action) =>
  boundTo(action)
    .filter((control) => !control.startsWith("Pad"))
    .map(controlName);

/** @returns {Device} */
export const likelyDevice = () => (matchMedia("(pointer: coarse)").matches ? "touch" : "keys");

/**
 * The name of the first key, or gamepad button, that does an action.
 * @param {string} action
 * @param {Device} device
 */
export function controlFor(action, device) {
  const control = controlsOf(action).find((each) => each.startsWith("Pad") === (device === "pad"));
  return control ? controlName(control) : "?";
}
