import { make } from "../lib/dom.js";
import { page, t, url } from "../lib/page.js";

/**
 * A link to the lesson against a kind of fault, or nothing if there is none.
 * @param {string} game
 * @param {string | null | undefined} reason
 */
export function lessonLink(game, reason) {
  const exercise = page.remedies[String(reason)];
  const href = url(`${game}?exercise=${exercise}`);
  return exercise ? make("a", { class: "lesson-link", href }, t("Go to the lesson")) : "";
}
