// What the computer suggests, in words and signs.
import { t } from "../lib/page.js";

export const HOLD = 67;
export const UNDO = 85;

/** @type {Record<number, string>} */
export const ARROWS = { 37: "←", 38: "↑", 39: "→", 40: "↓" };

/** @param {Advice} advice */
export function describeHint({ keys, cells }) {
  if (!cells) {
    const move = { 37: t("Left"), 38: t("Up"), 39: t("Right"), 40: t("Down") }[keys[0]] ?? "";
    return t("Hint: {move}", { move });
  }
  const column = 1 + Math.min(...cells.map((cell) => cell[1]));
  const move = t("from column {column}", { column });
  return t("Hint: {move}", { move: keys.includes(HOLD) ? `${t("Hold")}, ${move}` : move });
}

/**
 * What is left of a hint after a new snapshot. It lasts for its turn.
 * @param {Advice} advice
 * @param {Snapshot} now
 * @param {Snapshot} before
 * @returns {Advice | undefined}
 */
export function carriedOver(advice, now, before) {
  const turnOf = (/** @type {Snapshot} */ { moves, pieces, ranked, board }) =>
    JSON.stringify([moves, pieces, ranked, board]);
  if (turnOf(now) !== turnOf(before)) return undefined;
  if (now.can_hold === before.can_hold) return advice;
  const keys = advice.keys.filter((key) => key !== HOLD);
  return advice.keys.includes(HOLD) ? { ...advice, keys } : undefined;
}
