// The news in words. Few pages ever need them.
import { byId, make } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import { t, url } from "../lib/page.js";
import { showName } from "./name.js";

/** @param {FromRoute.Knock} knock */
export function tellNews({ news, name }) {
  const texts = news.map(({ kind, subject }) => {
    const device = subject || t("A browser");
    if (kind === "name_reset")
      return t("The owner of this server has reset your name. You are now {name}.", {
        name: String(name),
      });
    const what =
      kind === "secret_used"
        ? t("{device} is now you too, by your secret word.", { device })
        : t("{device} is now you too, by a link from the owner.", { device });
    const advice = t("If that was not you, sign it out on your page.");
    return t("{first} {second}", { first: what, second: advice });
  });
  showName(String(name));
  toast(texts.join(" "));
}

/**
 * A game's page gets no link, which a stray tap would follow.
 * @param {FromRoute.DuelNews} duel
 */
export function tellOfDuel({ id, name, is_verdict }) {
  const text = is_verdict
    ? t("{name} has played your duel.", { name })
    : t("A duel from {name} waits for you.", { name });
  toast(text, byId("play") ? undefined : make("a", { href: url(`duel/${id}`) }, t("Open")));
}
