// A member's colour and mark, which are the same on every screen.
import { make, setText } from "../lib/dom.js";

const MARKS = 8;

/**
 * Give an element, and all inside it, a member's colour as `--look`.
 * @param {HTMLElement} element
 * @param {number} look
 */
export function dress(element, look) {
  if (element.dataset.look === String(look)) return;
  // Each further eight have the same colours on other marks, and a cut of their own in those.
  const cut = Math.floor(look / MARKS);
  Object.assign(element.dataset, { look, cut, hue: look % MARKS, mark: (look + 3 * cut) % MARKS });
}

/** The mark of whichever member the element around it is dressed as. */
export const badge = () => make("i", { class: "badge", "aria-hidden": "true" });

/**
 * A mark and a name, in the member's colour.
 * @param {string} tag
 * @param {{name: string, look: number}} member
 */
export function nameplate(tag, { name, look }) {
  const element = make(tag, { class: "nameplate" }, badge(), make("bdi", {}, name));
  dress(element, look);
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {number | null} place
 */
export function showPlace(element, place) {
  const text = String(place ?? "");
  if (element.dataset.place !== text) element.dataset.place = text;
  setText(element, text);
}
