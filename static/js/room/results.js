// The player's own line of the last round, and the podium of a series.
import { byId, changeDetector, make } from "../lib/dom.js";
import { t } from "../lib/page.js";
import { badge, dress } from "./badge.js";
import { listFigures } from "./figures.js";

const PODIUM_PLACES = 3;
const hasChanged = changeDetector();

/** @param {number} place */
const placeTile = (place) =>
  make("span", { class: "place", "data-place": String(place) }, String(place));

/** @param {Room} room */
export function showResults({ result, series, table, players, you }) {
  const line = result?.lines.find(({ id }) => id === players[you ?? -1]?.id);
  const podium = series?.over
    ? table.filter(({ place, points }) => points && place <= PODIUM_PLACES)
    : [];
  if (!hasChanged([line, podium])) return;
  byId("lobby").toggleAttribute("data-results", Boolean(line || podium.length));
  byId("own-line").hidden = !line;
  byId("podium").hidden = !podium.length;
  byId("podium").replaceChildren(...podium.slice(0, PODIUM_PLACES).map(step));
  if (!line) return;
  const figures = [
    { label: t("This round"), text: `+${line.points}` },
    ...listFigures(line.figures),
  ];
  const cells = figures.map(({ label, text }) =>
    make("div", {}, make("dt", {}, label), make("dd", {}, text)),
  );
  byId("own-line").replaceChildren(placeTile(line.place), make("dl", {}, ...cells));
}

/** @param {FromServer.Line} line */
function step({ place, name, look, points }) {
  const element = make(
    "li",
    { "data-step": String(place) },
    make("span", {}, badge(), make("bdi", {}, name)),
    make("strong", {}, placeTile(place), t("{points} pts", { points })),
  );
  dress(element, look);
  return element;
}
