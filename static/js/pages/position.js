// Setting up a position. The server checks it, and writes it as the text of a link.
import "../shell/shell.js";
import { StackEditor } from "../editor/stack.js";
import { TileEditor } from "../editor/tiles.js";
import { positionUrl } from "../exercise/position-links.js";
import { api } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import { page, t, url } from "../lib/page.js";
import { offerLink, offerText, sharedUrl } from "../lib/share.js";

const SETTLE_MS = 400;
const LONGEST_PASTE = 3500; // fits one request, and only the first page is read

let timer = 0;
const editor = new (page.game === "2048" ? TileEditor : StackEditor)(keepInAddressSoon);

/** @param {{options: PositionFields} | {text: string}} send */
const check = (send) => api("POST", `api/positions/${page.game}`, { send });

/** So that a reload, or coming back from playing it, loses nothing. */
async function keepInAddress() {
  clearTimeout(timer);
  const answer = await check({ options: editor.options });
  const path = answer.ok ? positionUrl(answer.body.text, "position/") : `position/${page.game}`;
  if (answer.status) history.replaceState(null, "", url(path));
  return answer;
}

function keepInAddressSoon() {
  clearTimeout(timer);
  timer = setTimeout(keepInAddress, SETTLE_MS);
}

/** @param {{body: any}} answer */
const explain = ({ body }) => toast(body?.error ?? t("That is not possible just now."));

/** @param {(text: string) => void} use */
const withText = (use) => async () => {
  const answer = await keepInAddress();
  if (answer.ok) use(answer.body.text);
  else explain(answer);
};

byId("play-position").onclick = withText((text) => location.assign(url(positionUrl(text))));
byId("share-position").onclick = withText((text) => offerLink(sharedUrl(positionUrl(text))));
byId("copy-fumen")?.addEventListener("click", withText(offerText));
byId("clear").onclick = () => {
  editor.load(null);
  keepInAddressSoon();
};
byId("paste")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { value } = /** @type {HTMLInputElement} */ (byId("pasted"));
  const answer = await check({ text: value.trim().slice(0, LONGEST_PASTE) });
  if (!answer.ok) return explain(answer);
  editor.load(answer.body.options);
  keepInAddress();
});
editor.load(page.position);
