import { make } from "../lib/dom.js";
import { page, t, url } from "../lib/page.js";
import { changeSettings, settings } from "../lib/settings.js";

/** A link to the first lesson, once, for a newcomer who came just to play. Playing skips it. */
export function firstLessonOffer() {
  const asked = [...new URLSearchParams(location.search).keys()];
  const isPlain = !page.challenge && asked.every((name) => name === "mode" || name === "alone");
  if (!page.firstLesson || !isPlain || settings.offered[page.game]) return undefined;
  changeSettings({ offered: { ...settings.offered, [page.game]: true } });
  const href = url(`${page.game}?exercise=${page.firstLesson}`);
  return make(
    "a",
    { id: "first-lesson", href, draggable: "false" },
    t("New to this? Take a short lesson"),
  );
}
