// Earlier results beside the player's own: the nearest as a figure, and a daily's as a list.
import { byId, changeDetector, make, setText } from "../../lib/dom.js";
import { duration, page, t } from "../../lib/page.js";

const hasChanged = changeDetector();

/**
 * The figure that ranks.
 * @param {string} mode
 * @param {{won: boolean, score: number, ms?: number, turns?: number, progress?: number}} result
 */
export function resultText(mode, { won, score, ms = 0, turns = 0, progress = 0 }) {
  const { ranks } = page.modes[mode];
  if (ranks === "time") return won ? duration(ms, true) : t("{count} lines", { count: progress });
  if (ranks === "score") return String(score);
  return won ? t("{count} moves", { count: turns }) : t("{count} pts", { count: score });
}

/** @param {Snapshot} now */
export function showRivals({ rivals = [], daily, mode }) {
  if (!hasChanged([rivals, mode])) return;
  /** @param {FromServer.RivalRow} runner */
  const text = ({ value, solved_in: cost }) =>
    resultText(mode, {
      won: cost !== null,
      score: value,
      progress: value,
      ms: cost ?? 0,
      turns: cost ?? 0,
    });
  const own = rivals.findIndex(({ you }) => you);
  const nearest = rivals[own - 1] ?? rivals[own + 1];
  if (nearest) {
    setText(byId("rival-name"), daily ? `${nearest.place}. ${nearest.name}` : nearest.name);
    setText(byId("rival"), text(nearest));
  }
  const rows = (daily ? rivals : []).map((each) =>
    make(
      "li",
      { class: each.you ? "you" : "" },
      make("span", { class: "place", "data-place": String(each.place) }, String(each.place ?? "–")),
      make("bdi", {}, each.you ? t("You") : each.name),
      make("strong", {}, text(each)),
    ),
  );
  byId("field").replaceChildren(...rows);
  byId("field").hidden = !rows.length;
}
