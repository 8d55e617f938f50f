// Tells the keys that are meant for the game from those that are meant for the browser.
import { actionOf, isUnbound } from "./actions.js";

const Z = 90;

export const dialogIsOpen = () => Boolean(document.querySelector("dialog[open]"));

/**
 * @param {import("./input.js").Input} input
 * @param {import("./input.js").Receiver} receiver
 */
export function watchKeyboard(input, receiver) {
  /** A Shift that may yet be half of Shift+Tab or a shortcut. @type {KeyboardEvent | null} */
  let shift = null;
  const { signal } = receiver;

  /** @param {KeyboardEvent} event */
  function keyDown(event, now = event.timeStamp) {
    const control = controlOf(event);
    if (!event.repeat && receiver.intercept(control)) return event.preventDefault();
    const action = receiver.actionOf(control);
    if (!action || !input.isActive() || belongsToBrowser(event, control)) return;
    event.preventDefault();
    if (event.repeat) return;
    // A shortcut is not held: under Cmd, macOS never says that a key came up.
    if (control === "Undo") input.tap(action);
    else input.press(control, action, now);
  }

  addEventListener(
    "keydown",
    (event) => {
      if (event.metaKey) input.releaseAll();
      if (event.repeat && event.key === "Shift") return;
      if (shift && event.key !== "Tab" && !isShortcut(event)) keyDown(shift, event.timeStamp);
      const mustWait = event.key === "Shift" && (dialogIsOpen() || isUnbound(event.code));
      shift = mustWait ? event : null;
      if (!mustWait) keyDown(event);
    },
    { signal },
  );
  addEventListener(
    "keyup",
    (event) => {
      if (shift?.code === event.code) {
        keyDown(shift, event.timeStamp);
        shift = null;
      }
      input.release(positionOf(event), event.timeStamp);
    },
    { signal },
  );
  addEventListener(
    "blur",
    () => {
      shift = null;
      input.releaseAll();
    },
    { signal },
  );
}

/** @param {KeyboardEvent} event */
const positionOf = ({ code, key }) => (code === "NumpadEnter" ? "Enter" : code || key);

/**
 * Ctrl+Z goes by its letter, as in every other program.
 * @param {KeyboardEvent} event
 */
function controlOf(event) {
  const isUndo = event.keyCode === Z && isShortcut(event) && !event.shiftKey && !event.altKey;
  return isUndo ? "Undo" : positionOf(event);
}

/** @param {KeyboardEvent} event */
function isShortcut({ metaKey, ctrlKey, altKey }) {
  const isBound = (/** @type {string} */ key) => actionOf(`${key}Left`) || actionOf(`${key}Right`);
  return metaKey || (ctrlKey && !isBound("Control")) || (altKey && !isBound("Alt"));
}

/**
 * Shortcuts, typing, and Space or Enter on a button that has the focus.
 * @param {KeyboardEvent} event
 * @param {string} control
 */
function belongsToBrowser(event, control) {
  const target = event.target instanceof Element ? event.target : document.body;
  return (
    (isShortcut(event) && control !== "Undo") ||
    (target.matches("input, select, .room-list") &&
      (control !== "Enter" || target.matches("input"))) ||
    (target.matches("button, a") && (control === "Space" || control === "Enter"))
  );
}
