// The figures of a round, in words.
import { duration, t } from "../lib/page.js";

/** In the order in which they matter. @type {[keyof FromServer.Figures, string][]} */
const LABELS = [
  ["ms", t("Time")],
  ["knockouts", t("Knockouts")],
  ["top_outs", t("Top-outs")],
  ["sent", t("Rows sent")],
  ["lines", t("Lines")],
  ["pace", t("Pieces/s")],
  ["score", t("Score")],
  ["moves", t("Moves")],
  ["top_tile", t("Top tile")],
];

/**
 * @param {FromServer.Figures | null} figures
 * @returns {{name: string, label: string, text: string}[]}
 */
export function listFigures(figures) {
  return LABELS.flatMap(([name, label]) => {
    const value = figures?.[name];
    if (value === undefined) return [];
    const text = name === "ms" ? duration(value, true) : value.toFixed(name === "pace" ? 2 : 0);
    return [{ name, label, text }];
  });
}
