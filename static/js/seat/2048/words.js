// What 2048 says: on its card, and to a screen reader.

import { UNDO } from "../../boards/advice.js";
import { page, t } from "../../lib/page.js";
import { resultText } from "../occasion.js";

/**
 * @param {Snapshot} now
 * @returns {Card | null}
 */
export function card({ status, finished, score, mode, moves = 0 }) {
  if (status === "playing") return null;
  const isPuzzle = page.modes[mode].ranks === "moves";
  const ending = isPuzzle ? t("Solved!") : t("YOU WIN!!");
  const won = finished ? ending : t("You win!");
  /** @type {[string, string][]} */
  const choices = [[finished ? t("Play again") : t("Keep going"), "confirm"]];
  if (!finished) choices.push([t("New game"), "restart"]);
  else if (moves && status === "over" && page.modes[mode].keys.includes(UNDO))
    choices.push([t("Undo"), "undo"]);
  return {
    heading: status === "won" ? won : isPuzzle ? t("Not solved") : t("Game over"),
    figure: resultText(mode, { won: status === "won", score, turns: moves }),
    detail: t("Moves: {count}", { count: moves }),
    choices,
  };
}

/**
 * @param {Snapshot} now
 * @param {Motion} motion
 */
export function describeMove({ board, score }, { merged, added }) {
  const tiles = /** @type {number[][]} */ (board).flat();
  const made = [...new Set(merged)].map((square) => tiles[square]);
  const merges = made.length
    ? t("Made {tiles}. Score {score}.", { tiles: made.join(", "), score })
    : "";
  if (added === null) return merges;
  const [row, column] = [Math.floor(added / board.length) + 1, (added % board.length) + 1];
  const place = { tile: String(tiles[added]), row, column };
  return `${merges} ${t("New {tile} in row {row}, column {column}.", place)}`;
}

/** @param {Snapshot} now */
export function describeBoard({ board }) {
  const rows = /** @type {number[][]} */ (board).map((row, index) => {
    const tiles = row.map((tile) => tile || t("empty")).join(", ");
    return t("Row {row}: {tiles}.", { row: index + 1, tiles });
  });
  return rows.join(" ");
}
