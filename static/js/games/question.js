import { actionOf } from "../input/actions.js";
import { byId } from "../lib/dom.js";

const DOUBLE_TAP_MS = 500;
const dialog = /** @type {HTMLDialogElement} */ (byId("question"));
let asked = { at: 0, action: "" };

/**
 * @param {string} text
 * @param {string} yes The label of the button that goes ahead.
 * @param {string} [action] Its key or gamepad button, pressed again, also says yes.
 * @returns {Promise<boolean>}
 */
export function ask(text, yes, action = "") {
  byId("question-text").textContent = text;
  byId("question-yes").textContent = yes;
  asked = { at: performance.now(), action };
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes");
  });
}

/**
 * Take a control if it answers an open question. Any other gamepad button says no.
 * @param {string} control
 */
export function answerBy(control) {
  const agrees = actionOf(control) === asked.action;
  if (!dialog.open || !(agrees || control.startsWith("Pad"))) return false;
  if (performance.now() - asked.at > DOUBLE_TAP_MS) dialog.close(agrees ? "yes" : "no");
  return true;
}
