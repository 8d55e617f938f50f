// A well with one pixel for each cell. Dozens of tables would take the browser several frames.
import { changeDetector, make } from "../lib/dom.js";
import { colorClass, WELL } from "./well.js";

const [ROWS, COLUMNS] = [WELL.empty.length, WELL.empty[0].length];

/** @type {Record<string, string>} */
const colors = {};

/**
 * As the style sheet has it.
 * @param {string} mark
 */
function colorOf(mark) {
  if (!colors[mark]) {
    const probe = document.body.appendChild(make("i", { class: colorClass(mark) }));
    colors[mark] = getComputedStyle(probe).color;
    probe.remove();
  }
  return colors[mark];
}

/** @type {BoardKind} */
export const THUMBNAIL = {
  create() {
    const canvas = Object.assign(document.createElement("canvas"), {
      width: COLUMNS,
      height: ROWS,
    });
    // Kept off the graphics card, where each would be a layer of its own.
    const pen = /** @type {CanvasRenderingContext2D} */ (
      canvas.getContext("2d", { willReadFrequently: true })
    );
    const isNew = changeDetector();
    /** @type {(mark: string, row: number, column: number, width?: number) => void} */
    const paint = (mark, row, column, width = 1) => {
      pen.fillStyle = colorOf(mark);
      pen.fillRect(column, row, width, 1);
    };
    /** @param {BoardView} view */
    function draw({ board, piece }) {
      if (!isNew([board, piece])) return;
      pen.clearRect(0, 0, COLUMNS, ROWS);
      for (const [row, line] of board.entries()) {
        for (const run of String(line).matchAll(/([^.])\1*/g))
          paint(run[1], row, run.index, run[0].length);
      }
      for (const [row, column] of piece?.cells ?? []) paint(String(piece?.color), row, column);
    }
    const element = make("div", { class: "thumbnail", "aria-hidden": "true" }, canvas);
    return { element, board: { draw } };
  },
  tallness: () => ROWS / COLUMNS,
  empty: WELL.empty,
};
