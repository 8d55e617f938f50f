import { make } from "../lib/dom.js";

const WIDTH = 10;
/** The rows above the rim, for a well that must not change its height when it gets them. */
export const EMPTY_SKY = Array(2).fill(".".repeat(WIDTH));

/** @param {string} color */
export const colorClass = (color) => `c${color === "#" ? "G" : color}`;

/**
 * The view with its piece where a key will put it.
 * @type {<View extends BoardView>(view: View, outcome?: Outcome) => View}
 */
export const withOutcome = (view, { cells, ghost } = {}) =>
  cells && view.piece ? { ...view, piece: { ...view.piece, cells }, ghost } : view;

/** The Tetris well: one table cell for each square, touched only when it changes. */
export class Well {
  /** The rows above the rim come first. @type {HTMLElement[]} */
  #cells = [];
  /** @type {string[]} */
  #classes = [];
  #sky = make("div", { class: "sky" });
  #meter = make("div", { class: "meter" });
  #garbage = 0;
  #table;

  /** @param {HTMLElement} table It must be inside a `.well`. */
  constructor(table) {
    this.#table = table;
    table.classList.add("cells");
    table.before(this.#sky);
    table.after(this.#meter);
  }

  /** @param {BoardView} view */
  draw({ board, above = [], piece, ghost = [], garbage = 0, advice, exercise }) {
    const marks = [...above, ...board].join("");
    if (marks.length !== this.#cells.length) this.#build(above.length, board.length);
    const classes = Array.from(marks, (mark) => (mark === "." ? "" : `filled ${colorClass(mark)}`));
    /** @type {(cells: Cell[], look: string) => void} */
    const paint = (cells, look) => {
      for (const [row, column] of cells) {
        if (row >= -above.length) classes[(row + above.length) * WIDTH + column] = look;
      }
    };
    if (piece) {
      paint(ghost, `ghost ${colorClass(piece.color)}`);
      paint(piece.cells, `filled ${colorClass(piece.color)}`);
    }
    const outline = exercise?.outline.join("").padStart(marks.length) ?? "";
    for (const { index, 0: mark } of outline.matchAll(/[#A-Z]/g))
      classes[index] = `${classes[index] || (mark === "#" ? "" : colorClass(mark))} marked`;
    for (const [row, column] of advice?.cells ?? []) {
      if (row >= -above.length) classes[(row + above.length) * WIDTH + column] += " advised";
    }
    for (let index = 0; index < classes.length; index++) {
      if (classes[index] !== this.#classes[index]) this.#cells[index].className = classes[index];
    }
    this.#classes = classes;
    if (garbage !== this.#garbage) this.#meter.style.setProperty("--rows", String(garbage));
    this.#garbage = garbage;
  }

  /**
   * @param {number} skyRows
   * @param {number} rows
   */
  #build(skyRows, rows) {
    const several = (/** @type {number} */ length, /** @type {string} */ tag) =>
      Array.from({ length }, () => make(tag));
    const [sky, cells] = [several(skyRows * WIDTH, "i"), several(rows * WIDTH, "td")];
    this.#cells = [...sky, ...cells];
    this.#classes = [];
    const lines = Array.from({ length: rows }, () => make("tr", {}, ...cells.splice(0, WIDTH)));
    this.#sky.replaceChildren(...sky);
    this.#sky.hidden = !skyRows;
    this.#table.replaceChildren(make("tbody", {}, ...lines));
  }
}

/** @type {BoardKind} */
export const WELL = {
  create() {
    const table = make("table");
    const element = make("div", { class: "well", "aria-hidden": "true" }, table);
    return { element, board: new Well(table) };
  },
  tallness: ({ board, above = [] }) => (board.length + above.length + 0.5) / (WIDTH + 0.5),
  empty: Array(20).fill(".".repeat(WIDTH)),
};
