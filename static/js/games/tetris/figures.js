// The figures beside the well.
import { Clock } from "../../lib/clock.js";
import { byId, setText } from "../../lib/dom.js";
import { duration, t } from "../../lib/page.js";

const AGAINST_THE_CLOCK = ["time", "lines-left", "best", "split", "pace"];
const FOR_POINTS = ["score", "best", "time", "lines", "pace"];
/** @type {Record<string, string[]>} */
const BY_MODE = {
  classic: ["score", "best", "lines"],
  marathon: ["score", "best", "level", "lines", "time", "pace"],
  sprint: AGAINST_THE_CLOCK,
  dig: AGAINST_THE_CLOCK,
  zen: ["lines", "score", "pace"],
  versus: ["lead", "level", "lines", "time", "pace"],
  battle: ["lead", "time", "lines", "pace"],
  dash: ["lines-left", "time", "pace"],
};

export const clock = new Clock(byId("time"));

/** @param {Snapshot} now */
export const figures = ({ mode }) => BY_MODE[mode] ?? FOR_POINTS;

/** @param {Snapshot} now */
export const pace = ({ pieces = 0, ms }) =>
  (ms ? (pieces * 1000) / Math.max(ms, 1000) : 0).toFixed(2);

/** @param {Snapshot} now */
export function showFigures(now) {
  const { best, best_ms, lines = 0, goal_lines, level = 1, ms = 0, status } = now;
  setText(byId("best"), best_ms ? duration(best_ms, true) : best_ms === null ? "–" : best);
  setText(byId("lines"), goal_lines ? `${lines}/${goal_lines}` : lines);
  setText(byId("lines-left"), goal_lines ? Math.max(goal_lines - lines, 0) : "–");
  setText(byId("level"), level);
  setText(byId("pace"), pace(now));
  showSplit(now.splits?.at(-1));
  clock.set(ms, status === "playing", now.goal_ms);
}

/**
 * Against the best time, if there is one.
 * @param {FromServer.Split} [split]
 */
function showSplit(split) {
  const lead = split?.best_ms ? split.ms - split.best_ms : null;
  const gap = lead === null ? "" : `${lead < 0 ? "−" : "+"}${(Math.abs(lead) / 1000).toFixed(2)}`;
  setText(byId("split-name"), split ? t("{count} lines", { count: split.lines }) : t("Split"));
  setText(byId("split"), split ? gap || duration(split.ms, true) : "–");
  byId("split").toggleAttribute("data-ahead", lead !== null && lead < 0);
}
