// A member's colour and mark, which are the same on every screen.
import { make, setText } from "../lib/dom.js";

const MARKS = 8;

/**
 * Give an element, and all inside it, a member's colour as `--look`.
 * @param {HTMLElement} element
 * @param {number} look
 */
export function dress(element, look) {
  if (element.dataset.look !== String(look)) element.dataset.look = String(look);
  // The second eight have the first eight's colours, each with another mark.
  const mark = String((look + 3 * Math.floor(look / MARKS)) % MARKS);
  if (element.dataset.mark !== mark) element.dataset.mark = mark;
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
