import { tray } from "../boards/tray.js";
import { WELL } from "../boards/well.js";
import { optionsOf } from "../exercise/position-links.js";
import { button, byId } from "../lib/dom.js";
import { page } from "../lib/page.js";
import { squareButtons } from "./squares.js";

const [ROWS, COLUMNS] = [WELL.empty.length, WELL.empty[0].length];
const { shapes } = page.modes.zen ?? {};

/** @param {string} kinds */
const dealt = (kinds) => Array.from(kinds, (kind) => ({ kind, color: kind }));

/** The editor of a Tetris stack and its pieces. */
export class StackEditor {
  /** @type {string[]} */
  #cells = [];
  #queue = "";
  #mark = "#";
  #held = /** @type {HTMLSelectElement} */ (byId("held"));
  #well = WELL.create();
  #showQueue = tray(byId("queue"));
  #squares;

  /** @param {() => void} changed */
  constructor(changed) {
    /** @param {() => unknown} change */
    const edit = (change) => {
      change();
      this.#draw();
      changed();
    };
    this.#squares = squareButtons(ROWS, COLUMNS, (square, first) =>
      edit(() => this.#paint(square, first)),
    );
    this.#well.element.removeAttribute("aria-hidden");
    this.#well.element.querySelector("table")?.setAttribute("aria-hidden", "true");
    this.#well.element.append(this.#squares.element);
    byId("drawing").append(this.#well.element);
    for (const kind of Object.keys(shapes)) {
      const add = button({ "data-kind": kind }, () => edit(() => (this.#queue += kind)));
      tray(add)(dealt(kind), shapes, false);
      byId("pieces").append(add);
      this.#held.add(new Option(kind));
    }
    byId("remove-piece").onclick = () => edit(() => (this.#queue = this.#queue.slice(0, -1)));
    this.#held.onchange = () => edit(() => {});
  }

  /** @returns {PositionFields} */
  get options() {
    const [hold] = dealt(this.#held.value);
    return optionsOf({ board: this.#rows, next: dealt(this.#queue), hold });
  }

  /**
   * @param {PositionFields | null} options With none, the well is empty.
   * @param {FromRoute.Page | null} [page] That they come from. Its colours stay until an edit.
   */
  load(options, page) {
    this.#cells = [...(options?.board ?? []).join("").padStart(ROWS * COLUMNS, ".")];
    this.#queue = options?.queue ?? "";
    this.#held.value = options?.hold ?? "";
    this.#draw();
    if (!page) return;
    const { board, kind, cells } = page;
    this.#well.board.draw({ board, piece: { kind, color: kind, cells } });
  }

  get #rows() {
    return Array.from({ length: ROWS }, (_, row) =>
      this.#cells.slice(row * COLUMNS, (row + 1) * COLUMNS).join(""),
    );
  }

  /**
   * A stroke that begins on a block erases.
   * @param {number} square
   * @param {number} first
   */
  #paint(square, first) {
    if (square === first) this.#mark = this.#cells[square] === "#" ? "." : "#";
    this.#cells[square] = this.#mark;
  }

  #draw() {
    this.#well.board.draw({ board: this.#rows });
    for (const [square, each] of this.#squares.buttons.entries())
      each.setAttribute("aria-pressed", String(this.#cells[square] === "#"));
    this.#showQueue(dealt(this.#queue), shapes, false);
    byId("remove-piece").toggleAttribute("disabled", !this.#queue);
  }
}
