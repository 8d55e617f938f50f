// Setting up a position. The server checks it, and writes it as the text of a link.
import "../shell/shell.js";
import { GuideControls } from "../editor/guide.js";
import { StackEditor } from "../editor/stack.js";
import { TileEditor } from "../editor/tiles.js";
import { positionUrl } from "../exercise/position-links.js";
import { api } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import { page, t, url } from "../lib/page.js";
import { offerLink, offerText, sharedUrl } from "../lib/share.js";

const SETTLE_MS = 400;
const LONGEST_PASTE = 10_001; // one more than the server takes, so that it says so
const LONGEST_ADDRESS = 7000; // servers and proxies take about 8,000

let timer = 0;
let asks = 0;
const editor = new (page.game === "2048" ? TileEditor : StackEditor)(changed);
const guide = page.game === "2048" ? null : new GuideControls(turnTo);

/** @param {{options: PositionFields} | {text: string, page: number}} send */
const check = (send) => api("POST", `api/positions/${page.game}`, { send });

/** The guide's own page, if an address can hold it. */
function guidePath() {
  const shown = guide?.page;
  const path = shown && `${positionUrl(shown.text, "position/")}&page=${shown.number}`;
  return path && path.length <= LONGEST_ADDRESS ? path : null;
}

/** So that a reload, or coming back from playing it, loses nothing. */
async function keepInAddress() {
  clearTimeout(timer);
  const answer = await check({ options: editor.options });
  const path = answer.ok ? positionUrl(answer.body.text, "position/") : `position/${page.game}`;
  if (answer.status) history.replaceState(null, "", url(guidePath() ?? path));
  return answer;
}

function keepInAddressSoon() {
  clearTimeout(timer);
  timer = setTimeout(keepInAddress, SETTLE_MS);
}

/** It is the player's own position from now on. */
function changed() {
  asks++;
  guide?.show(null);
  keepInAddressSoon();
}

/**
 * @param {string} text
 * @param {number} number
 * @returns {Promise<boolean>} Whether it is shown.
 */
async function openPage(text, number) {
  const ask = ++asks;
  const answer = await check({ text, page: number });
  if (ask !== asks) return false;
  if (answer.ok) {
    editor.load(answer.body.options, answer.body.page);
    guide?.show(answer.body.page);
    keepInAddressSoon();
  } else explain(answer);
  return answer.ok;
}

/** @param {number} number */
function turnTo(number) {
  if (guide?.page) openPage(guide.page.text, number);
}

async function playTask() {
  const send = { text: guide?.page?.text, page: guide?.page?.number };
  const [answer] = await Promise.all([
    api("POST", `api/tasks/${page.game}`, { send }),
    keepInAddress(),
  ]);
  if (!answer.ok) return explain(answer);
  location.assign(url(`${page.game}?exercise=${encodeURIComponent(answer.body.exercise)}`));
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
byId("play-task")?.addEventListener("click", playTask);
byId("share-position").onclick = withText((text) =>
  offerLink(sharedUrl((!byId("guide")?.hidden && guidePath()) || positionUrl(text))),
);
byId("copy-fumen")?.addEventListener("click", withText(offerText));
byId("clear").onclick = () => {
  editor.load(null);
  changed();
};
byId("paste")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const input = /** @type {HTMLInputElement} */ (byId("pasted"));
  if (!(await openPage(input.value.trim().slice(0, LONGEST_PASTE), 1))) return;
  input.blur(); // so that the arrows turn the pages, and a phone's keyboard goes
  scrollTo(0, 0);
});
editor.load(page.position, page.guide);
guide?.show(page.guide);
