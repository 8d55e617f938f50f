// What the card adds to a result: how it compares, where it stands, and where to go with it.
import { api } from "../lib/api.js";
import { button, byId, dialogById, make } from "../lib/dom.js";
import { duration, page, t, url } from "../lib/page.js";
import { offerLink, sharedUrl, withKey } from "../lib/share.js";
import { boardQuery, linesText, resultText, tableUrl } from "./occasion.js";

/** @typedef {FromRoute.Places} Places */

const OFFERED_KEY = `tilehall-name-offered${page.local || ""}`;

/**
 * The line that compares, and the row of links. The place follows when the server has told it.
 * @param {Snapshot} now
 */
export function resultParts(now) {
  const verdict = make("p", { class: "verdict" });
  if (now.record) verdict.append(make("strong", { class: "record" }, margin(now)));
  else if (margin(now)) verdict.append(make("span", {}, margin(now)));
  const places = now.ranked ? askPlaces(now) : Promise.resolve(null);
  const row = links(now, places);
  places.then((known) => {
    const place = known && placeText(now, known);
    if (!place) return;
    verdict.append(make("a", { id: "standing", href: tableUrl(now) }, place));
    if (now.daily) verdict.append(make("span", { id: "streak" }, streakText(known)));
    if (!known.isNamed && isFirstOffer(String(now.replay))) row.append(nameOffer());
  });
  return { verdict, row };
}

/** @param {Snapshot} now */
function margin({ record, earlier_best: beaten, best, best_ms, score, ms = 0, status, ranked }) {
  const isTimed = best_ms !== undefined;
  const [own, mark] = [isTimed ? ms : score, beaten ?? best_ms ?? best];
  const size = Math.abs(own - mark);
  const gap = isTimed ? t("{count} s", { count: (size / 1000).toFixed(2) }) : size;
  if (record) return beaten ? t("Your best yet, by {gap}!", { gap }) : t("Your best yet!");
  if (!ranked || !mark || (isTimed && status !== "won")) return "";
  return size ? t("{gap} off your best", { gap }) : t("Level with your best");
}

/**
 * @param {Snapshot} now
 * @returns {Promise<Places | null>}
 */
async function askPlaces(now) {
  const path = `api/places/${page.game}/${now.mode}?${new URLSearchParams(boardQuery(now))}`;
  const { ok, body } = await api("GET", path);
  return ok ? body : null;
}

/**
 * Empty unless this very game is on a board.
 * @param {Snapshot} now
 * @param {Places} places
 */
function placeText({ replay, daily }, { ever, day, players }) {
  const placeOf = (/** @type {FromRoute.Place | null} */ entry) =>
    entry && entry.replay === replay && entry.place;
  const [allTime, today] = [ever, day].map(placeOf);
  if (daily) return today ? t("Place {place} of {count}", { place: today, count: players }) : "";
  if (allTime) return t("Place {place} of all time", { place: allTime });
  return today ? t("Place {place} today", { place: today }) : "";
}

/** @param {Places} places */
const streakText = ({ streak }) => t("Day {count} of your streak", { count: streak });

/**
 * Only one result makes the offer, however often its card is drawn.
 * @param {string} replay
 */
function isFirstOffer(replay) {
  try {
    localStorage[OFFERED_KEY] ??= replay;
    return localStorage[OFFERED_KEY] === replay;
  } catch {
    return true;
  }
}

function nameOffer() {
  const open = () => {
    dialogById("naming").showModal();
    /** @type {HTMLInputElement} */ (byId("new-name")).select();
  };
  return button(
    { class: "link", id: "offer-name", "data-asking": "" },
    open,
    t("Put your name on it"),
  );
}

/**
 * @param {Snapshot} now
 * @param {Promise<Places | null>} places
 */
function links(now, places) {
  const { replay, daily, ranked, mode } = now;
  const watch = url(`replay/${replay}`);
  const row = make("p", { class: "links" }, make("a", { href: watch }, t("Watch replay")));
  if (page.hasReviews) row.append(make("a", { href: `${watch}?review` }, t("Review")));
  if (daily && !ranked) return row;
  const href = daily ? sharedUrl(`${page.game}?mode=${mode}`) : withKey(sharedUrl(`c/${replay}`));
  const label = daily ? t("Share your result") : t("Challenge a friend");
  const share = make("a", { href, id: daily ? "share-result" : "challenge" }, label);
  /** @type {Places | null} */
  let known = null;
  places.then((answer) => {
    known = answer;
  });
  share.onclick = (event) => {
    event.preventDefault();
    offerLink(href, daily && dailyText(now, daily, known));
  };
  row.append(share);
  return row;
}

/**
 * It gives nothing of the deal away.
 * @param {Snapshot} now
 * @param {FromServer.Daily} daily
 * @param {Places | null} places
 */
function dailyText(now, { day, par }, places) {
  const { mode, status, score, moves, lines, ms = 0 } = now;
  const result = resultText(mode, { won: status === "won", score, turns: moves });
  const detail = par
    ? t("Par: {count} moves", { count: par })
    : lines === undefined
      ? duration(ms)
      : linesText(lines);
  const place = places ? [placeText(now, places), streakText(places)] : [];
  return [
    `${page.hallName} · ${page.gameName} · ${day}`,
    `${result} · ${detail}`,
    place.filter(Boolean).join(" · "),
  ]
    .filter(Boolean)
    .join("\n");
}
