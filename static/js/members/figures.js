// The figures of a round, in words.
import { duration, number, t } from "../lib/page.js";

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

/** @type {(name: string, value: number) => {name: string, label: string, text: string}} */
export function describeFigure(name, value) {
  const text =
    name === "ms" ? duration(value, true) : name === "pace" ? value.toFixed(2) : number(value);
  return { name, label: LABELS.find(([each]) => each === name)?.[1] ?? "", text };
}

/** @param {FromServer.Figures | null} figures */
export const listFigures = (figures) =>
  LABELS.flatMap(([name]) => {
    const value = figures?.[name];
    return value === undefined ? [] : [describeFigure(name, value)];
  });
