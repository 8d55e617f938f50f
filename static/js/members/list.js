// Any list of members. Rows are changed in place, so that a button keeps the focus.
import { byId, keyedList, partsOf } from "../lib/dom.js";
import { dress, showPlace } from "./badge.js";

/**
 * @typedef {object} Row
 * @property {{id: number, name: string, look: number}} who
 * @property {Record<string, string | Node[]>} parts What goes into each part of `#member-row`.
 * @property {number | null} [place]
 * @property {boolean} [isYou]
 * @property {Member} [member] Who may be ready.
 * @property {(part: (name: string) => HTMLElement, element: HTMLElement) => void} [finish]
 */

/**
 * @param {HTMLElement} root
 * @returns {(rows: Row[]) => void}
 */
export const memberList = (root) =>
  keyedList(
    root,
    ({ who }) => who.id,
    () => {
      const { content } = /** @type {HTMLTemplateElement} */ (byId("member-row"));
      const element = /** @type {HTMLElement} */ (document.importNode(content.children[0], true));
      const part = partsOf(element);
      /** @param {Row} row */
      function update({ who, parts, place = null, isYou = false, member, finish }) {
        dress(element, who.look);
        element.dataset.id = String(who.id);
        element.toggleAttribute("data-you", isYou);
        element.toggleAttribute("data-ready", Boolean(member?.ready && !member.away));
        showPlace(part("place"), place);
        for (const [name, content] of Object.entries({ ...parts, name: who.name })) {
          if (part(name).textContent !== content)
            part(name).replaceChildren(...(content ? [content].flat() : []));
        }
        finish?.(part, element);
      }
      return { element, update };
    },
  );

/** @param {(string | number | false | null | undefined)[]} notes */
export const joined = (...notes) => notes.filter(Boolean).join(", ");
