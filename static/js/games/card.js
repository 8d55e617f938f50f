// The card over the board: before the start, in a pause, and with the result.

import { keyNames } from "../input/actions.js";
import { button, byId, changeDetector, make } from "../lib/dom.js";
import { speak } from "../lib/notices.js";
import { page, t, url } from "../lib/page.js";
import { offerLink } from "../lib/share.js";
import { sharedUrl } from "../room/invitation.js";

const root = byId("card");
const fold = /** @type {HTMLElement} */ (copyOf("card-fold"));
const help = copyOf("card-help");
const [isNews, looksDifferent] = [changeDetector(), changeDetector()];
let redraw = () => {};

fold.onclick = () => putAside(!root.hasAttribute("data-aside"));
addEventListener("settings", () => redraw());

/**
 * @param {Card | null} card
 * @param {Snapshot} snapshot
 * @param {(action: string) => void} act
 */
export function showCard(card, snapshot, act) {
  redraw = () => draw(card, snapshot, act);
  redraw();
  const words = [card?.heading, card?.figure, card?.detail].filter(Boolean).join(". ");
  if (!isNews(words)) return;
  putAside(false);
  if (card) speak(words);
}

/** @type {typeof showCard} */
function draw(card, snapshot, act) {
  const keys = card?.choices?.map(([, action]) => keyNames(action)[0]) ?? [];
  if (!looksDifferent([card, keys, snapshot.replay])) return;
  if (root.contains(document.activeElement)) byId("stage").focus();
  root.hidden = !card;
  if (!card) return root.replaceChildren();
  const { heading, figure, detail, isRecord, choices = [] } = card;
  const buttons = choices.map(([label, action], index) => {
    const key = keys[index] ? make("kbd", { "aria-hidden": "true" }, keys[index]) : "";
    return button({ class: index ? "" : "primary" }, () => act(action), label, key);
  });
  const isResult = Boolean(figure);
  const parts = [
    make("h2", {}, heading),
    figure && make("p", { class: "figure" }, figure),
    isRecord && make("p", { class: "record" }, t("Your best yet!")),
    detail && make("p", { class: "muted" }, detail),
    !isResult && buttons.length && help,
    buttons.length && make("div", { class: "choices" }, ...buttons),
    isResult && snapshot.replay && links(snapshot),
    isResult && fold,
  ];
  root.replaceChildren(...parts.map((part) => part || ""));
}

/** @param {boolean} isAside */
function putAside(isAside) {
  const label = /** @type {HTMLElement} */ (fold.lastElementChild);
  root.toggleAttribute("data-aside", isAside);
  label.classList.toggle("unseen", !isAside);
  fold.title = label.textContent = isAside ? t("Show the result") : t("Show the board");
}

/** @param {string} id Of a template, which a page may lack. */
function copyOf(id) {
  const template = /** @type {HTMLTemplateElement | null} */ (byId(id));
  return template && document.importNode(template.content, true).firstElementChild;
}

/** @param {Snapshot} snapshot */
function links({ replay, seed, mode, size, ranked }) {
  const row = make(
    "p",
    { class: "links" },
    make("a", { href: url(`replay/${replay}`) }, t("Watch replay")),
  );
  if (page.hasReviews) row.append(make("a", { href: url(`replay/${replay}?review`) }, t("Review")));
  if (ranked)
    row.append(make("a", { href: String(byId("scores-link").getAttribute("href")) }, t("Scores")));
  if (seed === undefined) return row;
  const query = new URLSearchParams({ mode, ...(size && { size: String(size) }), seed });
  const href = sharedUrl(`${page.game}?${query}`);
  const challenge = make("a", { href, id: "challenge" }, t("Challenge a friend"));
  challenge.onclick = (event) => {
    event.preventDefault();
    offerLink(href);
  };
  row.append(challenge);
  return row;
}
