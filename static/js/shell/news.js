// What has happened to the player elsewhere. Asking also finds out that the password has changed.
import { api } from "../lib/api.js";
import { toast } from "../lib/notices.js";
import { page, t } from "../lib/page.js";
import { showName } from "./name.js";

const ASK_MS = 10_000;

async function fetchNews() {
  if (document.hidden) return;
  const { ok, body } = await api("POST", "api/knock?here", { timeoutMs: ASK_MS });
  if (!(ok && body.news.length)) return;
  const { news, name } = /** @type {FromRoute.Knock} */ (body);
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

if (!document.body.matches(".big-screen")) {
  // A game's socket says when there is news.
  if (!document.body.matches(".game")) setInterval(fetchNews, ASK_MS);
  addEventListener("news", fetchNews);
  document.addEventListener("visibilitychange", fetchNews);
  if (page.hasNews) fetchNews();
}
