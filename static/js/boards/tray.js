import { changeDetector, make } from "../lib/dom.js";

import { colorClass } from "./well.js";

/**
 * A tray of pieces that wait: the next ones, or the held one.
 * @param {HTMLElement} root
 * @returns {(pieces: Dealt[], shapes: Record<string, string[]>, isSquare: boolean) => void}
 */
export function tray(root) {
  const hasChanged = changeDetector();
  const label = root.getAttribute("aria-label");
  return (pieces, shapes, isSquare) => {
    if (!hasChanged(pieces)) return;

    const tables = pieces.map(({ kind, color }) => {
      const picture = isSquare ? inFourByFour(shapes[kind]) : cropped(shapes[kind]);
      const cell = (/** @type {string} */ mark) =>
        make("td", { class: mark === "#" ? `filled ${colorClass(color)}` : "" });
      const rows = picture.map((row) => make("tr", {}, ...Array.from(row, cell)));
      return make("table", { class: "cells" }, ...rows);
    });
    root.replaceChildren(...tables);
    root.setAttribute("aria-label", [label, ...pieces.map(({ kind }) => kind)].join(" "));
  };
}

/** @param {string[]} shape */
const cropped = (shape) => shape.filter((row) => row.includes("#"));

/** @param {string[]} shape */
function inFourByFour(shape) {
  const [top, left] = [(4 - shape.length) >> 1, (4 - shape[0].length) >> 1];
  return [0, 1, 2, 3].map((row) => (".".repeat(left) + (shape[row - top] ?? "")).padEnd(4, "."));
}
