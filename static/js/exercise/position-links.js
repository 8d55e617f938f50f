// A position as practice fields, and as a link.
import { page } from "../lib/page.js";

/**
 * @param {BoardView} view
 * @returns {PositionFields}
 */
export function optionsOf({ board, above = [], piece, next, hold, later = "" }) {
  if (!next) return { board };
  const rows = [...above, ...board].map((row) => String(row).replace(/[^.]/g, "#"));
  const top = rows.findIndex((row) => row.includes("#"));
  const queue = [piece, ...next].map((each) => each?.kind ?? "").join("") + later;
  return { board: top < 0 ? [] : rows.slice(top), queue, hold: hold?.kind ?? "" };
}

/**
 * @param {string} text The position in its game's notation.
 * @param {string} [folder] Without one, the link plays it.
 */
export const positionUrl = (text, folder = "") =>
  `${folder}${page.game}?${page.notation}=${encodeURIComponent(text)}`;
