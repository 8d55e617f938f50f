// What Tetris says on its card.
import { duration, number, page, t } from "../../lib/page.js";
import { pace } from "../../seat/figure-words.js";

/**
 * @param {Snapshot} now
 * @returns {Card | null}
 */
export function card(now) {
  const { status, score, best_ms, lines = 0, ms = 0, goal_ms, mode } = now;
  if (status === "playing") return null;
  const isUnderWay = ms > 200 || Boolean(now.pieces);
  if (status === "paused" && isUnderWay)
    return { heading: t("Paused"), choices: [[t("Resume"), "confirm"]] };
  if (!now.finished) {
    const { name: heading, line: detail } = page.modes[mode];
    return { heading, detail, choices: [[t("Start"), "confirm"]] };
  }
  const time = status === "won" ? duration(ms, true) : t("{count} lines", { count: lines });
  const won = goal_ms ? t("Time is up") : t("Finished!");
  return {
    heading: status === "won" ? won : t("Game over"),
    figure: best_ms === undefined ? number(score) : time,
    detail: t("Lines: {lines} · {time} · {pace} pieces/s", {
      lines,
      time: duration(ms),
      pace: pace(now),
    }),
    choices: [[t("Play again"), "confirm"]],
  };
}
