// What Tetris says on its card.
import { duration, number, page, t, url } from "../../lib/page.js";
import { pace } from "../figure-words.js";
import { linesText } from "../occasion.js";

/**
 * @param {Snapshot} now
 * @returns {Card | null}
 */
export function card(now) {
  const { status, score, best_ms, lines = 0, ms = 0, goal_ms, mode } = now;
  if (status === "playing") return null;
  const { name, line, plain } = page.modes[mode];
  const isUnderWay = ms > 200 || Boolean(now.pieces);
  if (status === "paused" && isUnderWay)
    return { heading: t("Paused"), choices: [[t("Resume"), "confirm"]] };
  if (!now.finished) {
    /** @type {Card["link"]} */
    const link = plain ? undefined : [t("Play the original, 10×16"), url("tetris?mode=classic")];
    return { heading: name, detail: line, choices: [[t("Start"), "confirm"]], link };
  }
  const time = status === "won" ? duration(ms, true) : linesText(lines);
  const speed = t("{pace} pieces/s", { pace: pace(now) });
  const won = goal_ms ? t("Time is up") : t("Finished!");
  return {
    heading: status === "won" ? won : t("Game over"),
    figure: best_ms === undefined ? number(score) : time,
    detail: plain
      ? `${linesText(lines)} · ${duration(ms)}`
      : `${linesText(lines)} · ${duration(ms)} · ${speed}`,
    facts: plain ? [] : facts(now),
    choices: [[t("Play again"), "confirm"]],
  };
}

/**
 * A race is won with few keys, and a score with large clears.
 * @param {Snapshot} now
 */
function facts({ stats, splits }) {
  if (!stats) return [];
  const { keys_per_piece: keys, finesse_faults: faults, clears } = stats;
  const spins = clears.spin_single + clears.spin_double + clears.spin_triple;
  const economy = [t("Keys a piece: {count}", { count: keys })];
  if (faults !== null) economy.push(t("Finesse faults: {count}", { count: faults }));
  if (!splits) return [t("Quads: {quads} · T-spins: {spins}", { quads: clears.quad, spins })];
  const times = splits.map(({ ms }) => duration(ms, true)).join(" · ");
  return [economy.join(" · "), ...(times ? [t("Splits: {times}", { times })] : [])];
}
