// The card over the board: before the start, in a pause, and with the result.

import { keyNames } from "../input/actions.js";
import { button, changeDetector, make } from "../lib/dom.js";
import { speak } from "../lib/notices.js";
import { t } from "../lib/page.js";
import { resultParts } from "./result.js";

/**
 * @param {import("./view.js").SeatView} view
 * @param {HTMLElement} [offer] Shown before a start.
 * @returns {(card: Card | null, now: Snapshot) => void}
 */
export function cardDrawer({ root, part, input }, offer) {
  const element = part("card");
  const fold = copyOf(part("card-fold")) ?? make("i", { hidden: "" }, make("i"));
  const help = copyOf(part("card-help"));
  const [isNews, looksDifferent] = [changeDetector(), changeDetector()];
  let [isShown, isAside] = [false, false];

  /** The seat is marked, since `:has()` would have its style checked at every move. */
  function place() {
    const label = /** @type {HTMLElement} */ (fold.lastElementChild);
    element.hidden = !isShown;
    element.toggleAttribute("data-aside", isAside);
    root.dataset.card = isShown ? (isAside ? "aside" : "shown") : "none";
    label.classList.toggle("unseen", !isAside);
    fold.title = label.textContent = isAside ? t("Show the result") : t("Show the board");
  }

  /** @type {(card: Card, keys: string[], now: Snapshot) => (Node | string)[]} */
  function contents(card, keys, now) {
    const { heading, figure, detail, note, link, facts = [], choices = [] } = card;
    const buttons = choices.map(([label, action], index) => {
      const key = keys[index] ? make("kbd", { "aria-hidden": "true" }, keys[index]) : "";
      const choose = () => (typeof action === "string" ? input.tap(action) : action());
      return button({ class: index ? "" : "primary" }, choose, label, key);
    });
    const result = figure && now.replay ? resultParts(now) : null;
    return [
      make("h2", {}, heading),
      figure && make("p", { class: "figure" }, figure),
      result?.verdict,
      detail && make("p", { class: "muted" }, unbroken(detail)),
      note && make("p", { class: "card-note" }, note),
      ...facts.map((fact) => make("p", { class: "muted card-fact" }, unbroken(fact))),
      !figure && !now.finished && buttons.length && help,
      buttons.length && make("div", { class: "choices" }, ...buttons),
      now.status === "ready" && !now.daily && offer,
      link && make("a", { class: "card-link", href: link[1] }, link[0]),
      result?.row,
      (figure || now.exercise) && fold,
    ].map((each) => each || "");
  }

  fold.onclick = () => {
    isAside = !isAside;
    place();
  };
  return (card, now) => {
    const keys =
      card?.choices?.map(([, action]) => (typeof action === "string" ? keyNames(action)[0] : "")) ??
      [];
    const { replay, record, best, best_ms, earlier_best } = now;
    if (!looksDifferent(card && [card, keys, replay, record, best, best_ms, earlier_best])) return;
    if (element.contains(document.activeElement)) part("stage").focus();
    element.replaceChildren(...(card ? contents(card, keys, now) : []));
    const words = [card?.heading, card?.figure, card?.detail, card?.note]
      .filter(Boolean)
      .join("\n");
    if (isNews(words)) {
      isAside = false;
      if (card) speak(words.replace(/([.!。！])?\n/g, (_, stop) => `${stop ?? "."} `));
    }
    isShown = Boolean(card);
    place();
  };
}

/** No line begins with a dot. @param {string} text */
const unbroken = (text) => text.replaceAll(" · ", "\u00a0· ");

/** @param {HTMLElement} template Which a game may lack. */
const copyOf = (template) =>
  template instanceof HTMLTemplateElement
    ? /** @type {HTMLElement} */ (document.importNode(template.content, true).firstElementChild)
    : null;
