// The figures beside the well.
import { Clock } from "../../lib/clock.js";
import { byId, setText } from "../../lib/dom.js";
import { duration, page, t } from "../../lib/page.js";

export const clock = new Clock(byId("time"));

/** @param {Snapshot} now */
export function figures({ mode }) {
  const { plain, together, attack, roundMs, ranks, ranked, timed } = page.modes[mode];
  if (plain) return ["score", "best", "lines"];
  if (attack) return ["lead", ...(roundMs ? [] : ["level"]), "lines", "time", "pace"];
  if (together) return ["lines-left", "time", "pace"];
  if (ranks === "time") return ["time", "lines-left", "best", "split", "pace"];
  if (timed) return ["score", "best", "time", "lines", "pace"];
  return ranked ? ["score", "best", "level", "lines", "time", "pace"] : ["lines", "score", "pace"];
}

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
