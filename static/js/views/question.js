import { byId } from "../dom.js";

export const question = /** @type {HTMLDialogElement} */ (byId("question"));

/**
 * @param {string} text
 * @param {string} yes The label of the button that goes ahead.
 * @returns {Promise<boolean>}
 */
export function ask(text, yes) {
  byId("question-text").textContent = text;
  byId("question-yes").textContent = yes;
  question.returnValue = "";
  question.showModal();
  return new Promise((resolve) => {
    question.onclose = () => resolve(question.returnValue === "yes");
  });
}
