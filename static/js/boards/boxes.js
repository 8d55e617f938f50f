import { make, reducedMotion, setText } from "../lib/dom.js";

const SLIDE_MS = 110;
const HEAD_START_MS = 16; // or the first frame would show nothing moving
const POP_MS = 150;
const LAST_COLORED_POWER = 11; // the power of two of the last tile with a colour of its own

/** The 2048 board. Its boxes hold the true numbers at once; motion is only laid over them. */
export class Boxes {
  /** Called once for each move, when it is first drawn. @type {(tiles: number[], motion: Motion) => void} */
  onMove = () => {};
  /** @type {HTMLElement[]} */
  #boxes = [];
  /** @type {number[]} */
  #tiles = [];
  /** @type {Animation[]} */
  #running = [];
  #moves = -1;
  #isAhead = false;
  #size = 0;
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /**
   * @param {BoardView} view
   * @param {Outcome} [outcome] Of the move after it.
   */
  draw({ board, moves = 0, motion, advice, exercise }, outcome) {
    const arrow = advice?.keys[0];
    if (arrow) this.#root.dataset.advice = String(arrow);
    else delete this.#root.dataset.advice;
    if (board.length !== this.#size) this.#build(board.length);
    const marks = exercise?.outline.join("") ?? "";
    for (const [square, box] of this.#boxes.entries())
      box.parentElement?.toggleAttribute("data-marked", marks[square] === "#");
    const tiles = /** @type {number[][]} */ (board).flat();
    const isStillAhead = outcome && this.#isAhead && this.#moves === moves + 1;
    if (!isStillAhead) this.#show(tiles, moves, motion);
    this.#isAhead = false;
    if (!outcome?.board) return;
    const { slides = [], merged = [] } = outcome;
    this.#show(outcome.board.flat(), moves + 1, { slides, merged, added: null });
    this.#isAhead = true;
  }

  /**
   * @param {number[]} tiles
   * @param {number} moves
   * @param {Motion | null} [motion]
   */
  #show(tiles, moves, motion) {
    const before = this.#tiles;
    const follows = moves === this.#moves + 1 && before.length > 0;
    const changed = [...tiles.keys()].filter((square) => tiles[square] !== before[square]);
    // The move is on its way already, and only its new tile is news.
    const confirms = this.#isAhead && moves === this.#moves && `${changed}` === `${motion?.added}`;
    this.#moves = moves;
    if (!changed.length) return;
    this.#tiles = tiles;
    if (!confirms) for (const animation of this.#running.splice(0)) animation.cancel();
    for (const square of changed) {
      setText(this.#boxes[square], tiles[square] || "");
      this.#paintTile(this.#boxes[square], tiles[square]);
    }
    if (follows && motion) this.onMove(tiles, motion);
    if (reducedMotion.matches) return;
    if (confirms) this.#appear(changed[0], [0, 0, 1], [0, 0.3, 1]);
    else if (follows && motion) this.#animate(motion, before);
  }

  /** @param {number} size */
  #build(size) {
    this.#size = size;
    this.#tiles = [];
    this.#boxes = Array.from({ length: size * size }, () => make("div", { class: "box" }));
    const squares = this.#boxes.map((box) => make("div", { class: "square", role: "cell" }, box));
    const rows = Array.from({ length: size }, () =>
      make("div", { role: "row" }, ...squares.splice(0, size)),
    );
    this.#root.style.setProperty("--size", String(size));
    this.#root.replaceChildren(...rows);
  }

  /**
   * @param {HTMLElement} element
   * @param {number} tile
   */
  #paintTile(element, tile) {
    if (tile) element.dataset.tile = String(tile);
    else delete element.dataset.tile;
    const digits = String(tile).length;
    const needsTwoLines = digits > 5 && digits * this.#size > 30;
    element.style.setProperty("--digits", String(needsTwoLines ? Math.ceil(digits / 2) : digits));
    element.toggleAttribute("data-two-lines", needsTwoLines);
    const beyond = Math.log2(tile || 1) - LAST_COLORED_POWER;
    element.toggleAttribute("data-beyond", beyond > 0);
    element.style.setProperty("--beyond", String(beyond - 1));
  }

  /**
   * @param {Motion} motion
   * @param {number[]} before
   */
  #animate({ slides, merged, added }, before) {
    const moved = new Set(slides.map(([from]) => from));
    const waiting = merged.filter((square) => before[square] && !moved.has(square));
    for (const [from, to] of [...slides, ...waiting.map((square) => [square, square])]) {
      if (!merged.includes(to)) {
        this.#slide(this.#boxes[to], from, to);
        continue;
      }
      const leaving = make("div", { class: "leaving", "aria-hidden": "true" });
      this.#paintTile(leaving, before[from]);
      this.#boxes[to].before(leaving);
      const animation = this.#slide(leaving, from, to);
      animation.onfinish = animation.oncancel = () => leaving.remove();
    }
    for (const square of new Set(merged)) this.#appear(square, [0, 0, 1.14, 1], [0, 0.5, 0.68, 1]);
    if (added !== null) this.#appear(added, [0, 0, 1], [0, 0.45, 1]);
  }

  /**
   * @param {HTMLElement} element
   * @param {number} from
   * @param {number} to
   */
  #slide(element, from, to) {
    const across = (from % this.#size) - (to % this.#size);
    const down = Math.floor(from / this.#size) - Math.floor(to / this.#size);
    const transform = [`translate(${across * 100}%, ${down * 100}%)`, "none"];
    const timing = { duration: SLIDE_MS, delay: -HEAD_START_MS, easing: "ease-out" };
    const animation = element.animate({ transform }, timing);
    this.#running.push(animation);
    return animation;
  }

  /**
   * @param {number} square
   * @param {number[]} scales
   * @param {number[]} offset
   */
  #appear(square, scales, offset) {
    const transform = scales.map((scale) => `scale(${scale})`);
    this.#running.push(this.#boxes[square].animate({ transform, offset }, POP_MS));
  }
}

/** @type {BoardKind} */
export const BOXES = {
  create() {
    const element = make("div", { class: "boxes", "aria-hidden": "true" });
    return { element, board: new Boxes(element) };
  },
  tallness: () => 1,
  empty: Array(4).fill([0, 0, 0, 0]),
};
