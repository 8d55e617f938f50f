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
    facts: facts(now),
    choices: [[t("Play again"), "confirm"]],
  };
}

/**
 * A race is won with few keys, and a score with large clears.
 * @param {Snapshot} now
 */
function facts({ stats, splits, mode }) {
  if (!stats) return [];
  const { keys_per_piece: keys, finesse_faults: faults, clears } = stats;
  const spins = clears.spin_single + clears.spin_double + clears.spin_triple;
  const economy = [t("{count} keys a piece", { count: keys })];
  if (faults !== null) economy.push(t("Finesse faults: {count}", { count: faults }));
  if (!(splits || page.modes[mode].plain))
    return [t("Quads: {quads} · T-spins: {spins}", { quads: clears.quad, spins })];
  const times = (splits ?? []).map(({ ms }) => duration(ms, true)).join(" · ");
  return [economy.join(" · "), ...(times ? [t("Splits: {times}", { times })] : [])];
}
