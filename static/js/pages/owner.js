// The owner's page. Each action asks first, and says what it did.
import "../shell/shell.js";
import { api } from "../lib/api.js";
import { all, byId, setText } from "../lib/dom.js";
import { explain, toast } from "../lib/notices.js";
import { t } from "../lib/page.js";
import { ask } from "../lib/question.js";
import { sharedAddress } from "../lib/share.js";
import { showCodeLink } from "./code-link.js";

for (const button of all("[data-action]")) {
  button.onclick = async () => {
    const { action, question = "" } = button.dataset;
    if (!(await ask(question, String(button.textContent)))) return;
    const { body } = await api("POST", `api/owner/${action}`);
    if (!body) return explain({ code: "unanswered" });
    history.replaceState({ news: body.done ?? body.error }, "");
    location.reload();
  };
}

for (const button of all("[data-link]")) {
  button.onclick = async () => {
    const { link: handle, player: name = "" } = button.dataset;
    const query = new URLSearchParams({ at: sharedAddress() ?? "" });
    const { body } = await api("POST", `api/owner/players/${handle}/link?${query}`);
    if (!body) return explain({ code: "unanswered" });
    if (body.error) return toast(body.error);
    setText(byId("pair-how"), t("Let {name} scan this, or send them the link.", { name }));
    setText(byId("pair-link"), body.url);
    showCodeLink(body);
  };
}

const backup = /** @type {HTMLFormElement} */ (byId("backup"));
backup.onsubmit = async (event) => {
  event.preventDefault();
  const question = t("Download a backup? It holds everyone’s games, so keep it to yourself.");
  if (!(await ask(question, t("Download")))) return;
  backup.submit();
  toast(t("The backup is being made. Your browser will save it as a file."));
};

if (history.state?.news) toast(history.state.news);
history.replaceState(null, "");
