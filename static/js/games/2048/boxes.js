import { make, reducedMotion, setText } from "../../lib/dom.js";

const SLIDE_MS = 100;
const POP_MS = 150;
const LAST_GLAZE = 11; // the power of two of the last tile with a colour of its own

/** The 2048 board. Its boxes hold the true numbers at once; motion is only laid over them. */
export class Boxes {
  /** @type {HTMLElement[]} */
  #boxes = [];
  /** @type {number[]} */
  #tiles = [];
  /** @type {Animation[]} */
  #running = [];
  #moves = -1;
  #size = 0;
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /** @param {BoardView} view */
  draw({ board, moves = 0, motion, advice }) {
    const arrow = advice?.keys[0];
    if (arrow) this.#root.dataset.advice = String(arrow);
    else delete this.#root.dataset.advice;
    if (board.length !== this.#size) this.#build(board.length);
    const [before, tiles] = [this.#tiles, /** @type {number[][]} */ (board).flat()];
    const follows = moves === this.#moves + 1 && before.length > 0;
    this.#moves = moves;
    if (tiles.every((tile, square) => tile === before[square])) return;
    this.#tiles = tiles;
    for (const animation of this.#running.splice(0)) animation.cancel();
    for (const [square, box] of this.#boxes.entries()) {
      if (tiles[square] === before[square]) continue;
      setText(box, tiles[square] || "");
      this.#glaze(box, tiles[square]);
    }
    if (follows && motion && !reducedMotion.matches) this.#animate(motion, before);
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
  #glaze(element, tile) {
    if (tile) element.dataset.tile = String(tile);
    else delete element.dataset.tile;
    const digits = String(tile).length;
    const needsTwoLines = digits > 5 && digits * this.#size > 30;
    element.style.setProperty("--digits", String(needsTwoLines ? Math.ceil(digits / 2) : digits));
    element.toggleAttribute("data-two-lines", needsTwoLines);
    const beyond = Math.log2(tile || 1) - LAST_GLAZE;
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
      this.#glaze(leaving, before[from]);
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
    const animation = element.animate({ transform }, { duration: SLIDE_MS, easing: "ease-out" });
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
