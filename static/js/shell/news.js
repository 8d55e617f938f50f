// What has happened to the player elsewhere. Asking also finds out that the password has changed.
import { api } from "../lib/api.js";
import { loadScript } from "../lib/late.js";
import { page } from "../lib/page.js";

const ASK_MS = 10_000;

let knownUntil = page.madeAt;

const isMidGame = () => document.body.hasAttribute("data-mid-game");

async function fetchNews() {
  if (document.hidden) return;
  const { ok, body } = await api("POST", "api/knock?here", { timeoutMs: ASK_MS });
  if (!(ok && (body.news.length || body.duel?.at > knownUntil))) return;
  /** @type {typeof import("./tell-news.js")} */
  const { tellNews, tellOfDuel } = await loadScript("shell/tell-news");
  if (body.news.length) tellNews(body);
  else if (!isMidGame()) {
    knownUntil = body.duel.at;
    tellOfDuel(body.duel);
  }
}

if (!document.body.matches(".big-screen")) {
  // In mid-game, the socket says when there is news that cannot wait.
  setInterval(() => isMidGame() || fetchNews(), ASK_MS);
  addEventListener("news", fetchNews);
  document.addEventListener("visibilitychange", fetchNews);
  if (page.hasNews) fetchNews();
}
