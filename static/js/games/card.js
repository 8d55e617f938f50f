// The card over the board: before the start, in a pause, and with the result.

import { keyNames } from "../input/actions.js";
import { button, byId, changeDetector, make } from "../lib/dom.js";
import { speak } from "../lib/notices.js";
import { t } from "../lib/page.js";
import { resultParts, tableUrl } from "./solo/result.js";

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
  const parts = [card?.heading, card?.figure, card?.detail].filter(Boolean);
  const words = parts.join("\n").replace(/([.!。！])?\n/g, (_, stop) => `${stop ?? "."} `);
  if (!isNews(words)) return;
  putAside(false);
  if (card) speak(words);
}

/** @type {typeof showCard} */
function draw(card, snapshot, act) {
  const keys = card?.choices?.map(([, action]) => keyNames(action)[0]) ?? [];
  const { replay, record, best, best_ms, earlier_best } = snapshot;
  if (!looksDifferent(card && [card, keys, replay, record, best, best_ms, earlier_best])) return;
  if (root.contains(document.activeElement)) byId("stage").focus();
  root.hidden = !card;
  markPage();
  if (!card) return root.replaceChildren();
  const { heading, figure, detail, choices = [] } = card;
  const buttons = choices.map(([label, action], index) => {
    const key = keys[index] ? make("kbd", { "aria-hidden": "true" }, keys[index]) : "";
    const choose = () => (action === "table" ? location.assign(tableUrl(snapshot)) : act(action));
    return button({ class: index ? "" : "primary" }, choose, label, key);
  });
  const isResult = Boolean(figure);
  const result = isResult && snapshot.replay ? resultParts(snapshot) : null;
  const parts = [
    make("h2", {}, heading),
    figure && make("p", { class: "figure" }, figure),
    result?.verdict,
    detail && make("p", { class: "muted" }, detail),
    !isResult && buttons.length && help,
    buttons.length && make("div", { class: "choices" }, ...buttons),
    result?.row,
    isResult && fold,
  ];
  root.replaceChildren(...parts.map((part) => part || ""));
}

/** @param {boolean} isAside */
function putAside(isAside) {
  const label = /** @type {HTMLElement} */ (fold.lastElementChild);
  root.toggleAttribute("data-aside", isAside);
  markPage();
  label.classList.toggle("unseen", !isAside);
  fold.title = label.textContent = isAside ? t("Show the result") : t("Show the board");
}

/** With `:has()`, every change to the board would have the whole page's style checked. */
function markPage() {
  const state = root.hidden ? "none" : root.hasAttribute("data-aside") ? "aside" : "shown";
  byId("play").dataset.card = state;
}

/** @param {string} id Of a template, which a page may lack. */
function copyOf(id) {
  const template = /** @type {HTMLTemplateElement | null} */ (byId(id));
  return template && document.importNode(template.content, true).firstElementChild;
}
