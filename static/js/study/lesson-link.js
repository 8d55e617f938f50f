import { make } from "../lib/dom.js";
import { page, t } from "../lib/page.js";

/**
 * A link to what mends a kind of fault, or nothing if there is none.
 * @param {string | null | undefined} reason
 */
export function lessonLink(reason) {
  const [kind, href] = page.remedies[String(reason)] ?? [];
  const label = { theme: t("Go to the tactics"), drill: t("Go to the drill") }[kind];
  return href ? make("a", { class: "lesson-link", href }, label ?? t("Go to the lesson")) : "";
}
