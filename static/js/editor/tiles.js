import { BOXES } from "../boards/boxes.js";
import { all, byId } from "../lib/dom.js";
import { t } from "../lib/page.js";
import { squareButtons } from "./squares.js";

const USUAL_SIZE = 4;

/** The editor of a 2048 board. */
export class TileEditor {
  /** @type {number[][]} */
  #rows = [];
  #brush = 2;
  #isErasing = false;
  #draw = () => {};
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
    for (const each of all("#tiles button"))
      each.onclick = () => {
        this.#brush = Number(each.dataset.tile);
        this.#draw();
      };
    for (const each of all("#sizes button"))
      each.onclick = () => {
        this.#layOut(Number(each.dataset.size), this.#rows);
        changed();
      };
  }

  /** @returns {PositionFields} */
  get options() {
    return { board: this.#rows };
  }

  /** @param {PositionFields | null} options With none, the board is empty. */
  load(options) {
    const rows = /** @type {number[][]} */ (options?.board ?? []);
    this.#layOut(rows.length || this.#rows.length || USUAL_SIZE, rows);
  }

  /**
   * @param {number} size
   * @param {number[][]} earlier Its tiles stay, as far as they fit.
   */
  #layOut(size, earlier) {
    const line = Array.from({ length: size }, (_, index) => index);
    this.#rows = line.map((row) => line.map((column) => earlier[row]?.[column] ?? 0));
    const { element, board } = BOXES.create();
    const squares = squareButtons(size, size, (square, first) => this.#paint(square, first));
    byId("drawing").replaceChildren(element, squares.element);
    this.#draw = () => {
      board.draw({ board: this.#rows });
      for (const [square, tile] of this.#rows.flat().entries())
        squares.buttons[square].title = tile ? String(tile) : t("empty");
      for (const each of all("#tiles button, #sizes button")) {
        const isChosen = each.dataset.tile === `${this.#brush}` || each.dataset.size === `${size}`;
        each.setAttribute("aria-pressed", String(isChosen));
      }
    };
    this.#draw();
  }

  /**
   * @param {number} square
   * @param {number} first
   */
  #paint(square, first) {
    const size = this.#rows.length;
    const row = this.#rows[Math.floor(square / size)];
    if (square === first) this.#isErasing = row[square % size] === this.#brush;
    row[square % size] = this.#isErasing ? 0 : this.#brush;
    this.#draw();
    this.#changed();
  }
}
