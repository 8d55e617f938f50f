import { byId, dialogById } from "./dom.js";

const DOUBLE_TAP_MS = 500;
const dialog = dialogById("question");
let asked = { at: 0, action: "", applies: () => true };

/**
 * @param {string} text
 * @param {string} yes The label of the button that goes ahead.
 * @param {object} [options]
 * @param {string} [options.action] Its key or gamepad button, pressed again, also says yes.
 * @param {() => boolean} [options.applies] Once false, the question goes, and counts as declined.
 * @param {HTMLElement} [options.picture] The board at stake.
 * @returns {Promise<boolean>}
 */
export function ask(text, yes, { action = "", applies = () => true, picture } = {}) {
  byId("question-text").textContent = text;
  byId("question-yes").textContent = yes;
  byId("question-board").replaceChildren(picture ?? "");
  asked = { at: performance.now(), action, applies };
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes");
  });
}

export function dropStaleQuestion() {
  if (dialog.open && !asked.applies()) dialog.close("no");
}

/**
 * Take a control if it answers an open question. Any other gamepad button says no.
 * @param {string} control
 * @param {string} [action] What the control does.
 */
export function answerBy(control, action) {
  const agrees = action === asked.action;
  if (!dialog.open || !(agrees || control.startsWith("Pad"))) return false;
  if (performance.now() - asked.at > DOUBLE_TAP_MS) dialog.close(agrees ? "yes" : "no");
  return true;
}
