// The card over the board: before the start, in a pause, and with the result.
import { button, byId, changeDetector, make } from "../dom.js";
import { keyNames } from "../input/actions.js";
import { page, sharedUrl, t, url } from "../page.js";
import { copyLink, speak } from "./notices.js";

const root = byId("card");
const hasChanged = changeDetector();

/**
 * @param {Card | null} card
 * @param {Snapshot} snapshot
 * @param {(action: string) => void} act
 */
export function showCard(card, snapshot, act) {
  if (!hasChanged([card, snapshot.replay])) return;
  if (root.contains(document.activeElement)) byId("stage").focus();
  root.hidden = !card;
  if (!card) return root.replaceChildren();
  const { heading, figure, detail, isRecord, choices = [] } = card;
  const lines = [
    make("h2", {}, heading),
    figure ? make("p", { class: "figure" }, figure) : "",
    isRecord ? make("p", { class: "record" }, t("Your best yet!")) : "",
    detail ? make("p", { class: "muted" }, detail) : "",
  ];
  const buttons = choices.map(([label, action], index) => {
    const keys = keyNames(action).map((key) => make("kbd", { "aria-hidden": "true" }, key));
    return button({ class: index ? "" : "primary" }, () => act(action), label, keys[0] ?? "");
  });
  root.replaceChildren(...lines, ...buttons, snapshot.replay && figure ? links(snapshot) : "");
  speak([heading, figure, detail].filter(Boolean).join(". "));
}

/** @param {Snapshot} snapshot */
function links({ replay, seed, mode, size, ranked }) {
  const row = make(
    "p",
    { class: "links" },
    make("a", { href: url(`replay/${replay}`) }, t("Watch replay")),
  );
  if (ranked)
    row.append(make("a", { href: String(byId("scores-link").getAttribute("href")) }, t("Scores")));
  if (seed === undefined) return row;
  const query = new URLSearchParams({ mode, ...(size && { size: String(size) }), seed });
  const href = sharedUrl(`${page.game}?${query}`);
  const challenge = make("a", { href, id: "challenge" }, t("Challenge a friend"));
  challenge.onclick = (event) => {
    event.preventDefault();
    copyLink(href);
  };
  row.append(challenge);
  return row;
}
