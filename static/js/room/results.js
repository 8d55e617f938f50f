// Everyone's place, points and total after a round, and the podium after a series.
import { byId, changeDetector, make } from "../lib/dom.js";
import { t } from "../lib/page.js";
import { ownMember } from "../seat/state.js";
import { badge, dress } from "./badge.js";
import { listFigures } from "./figures.js";
import { drawPodium } from "./podium.js";
import { ratingFigure, teamName, withdrawalNote } from "./words.js";

/**
 * @param {FromServer.Line} ranked The line that gives the place.
 * @param {Room} room
 */
function row({ id, place, name, look, team }, room) {
  const line = room.result?.lines.find((each) => each.id === id);
  const points = room.table.find((each) => each.id === id)?.points;
  const isYou = id === ownMember(room)?.id;
  const notes = [isYou && t("you"), team !== null && teamName(team), withdrawalNote(line)]
    .filter(Boolean)
    .join(", ");
  const who = [make("bdi", {}, name), make("span", { class: "room-note" }, notes)];
  const figures = listFigures(line?.figures ?? null).map(({ label, text }) =>
    make("span", {}, `${label} `, make("b", {}, text)),
  );
  if (line?.rating && !isYou)
    figures.push(make("span", {}, `${t("Rating")} `, make("b", {}, ratingFigure(line.rating))));
  const element = make(
    "li",
    isYou ? { "data-you": "" } : {},
    make("span", { class: "place", "data-place": String(place) }, String(place)),
    badge(),
    make("span", { class: "room-who" }, ...who),
    make("span", { class: "room-figures" }, ...figures),
    make("span", { class: "room-gain" }, line ? `+${line.points}` : ""),
    make(
      "strong",
      { class: "room-total" },
      points === undefined ? "" : t("Total {points}", { points }),
    ),
  );
  dress(element, look);
  return element;
}

/** @returns {(room: Room) => void} */
export function resultsDrawer() {
  const isNew = changeDetector();
  return (room) => {
    const { result, series, table, you } = room;
    if (!isNew([result, table, series, you])) return;
    const lines = (series?.over ? table : result?.lines) ?? [];
    byId("round-results").replaceChildren(...lines.map((line) => row(line, room)));
    byId("podium").hidden = !series?.over;
    drawPodium(byId("podium"), series?.over ? table : []);
  };
}
