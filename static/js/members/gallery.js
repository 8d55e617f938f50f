import { keyedList } from "../lib/dom.js";
import { PlayerCard } from "./card.js";
import { grid } from "./grid.js";

const SMALL_PX = 100;
const NAMELESS_PX = 26; // too narrow for any of a name

/** Several players' cards, each as large as the space allows. */
export class Gallery {
  #tallness = 1;
  #drawCards;
  #root;
  #kind;
  #options;

  /**
   * @param {HTMLElement} root
   * @param {BoardKind} kind
   * @param {object} [options]
   * @param {(count: number) => number} [options.leastWidth] Narrower boards give way to a list of names.
   * @param {number} [options.gap] Between boards, in pixels.
   * @param {number} [options.captionPx] In place of a height that goes by the boards' size.
   */
  constructor(root, kind, { leastWidth = () => 0, gap = 6, captionPx } = {}) {
    this.#root = root;
    this.#kind = kind;
    this.#options = { leastWidth, gap, captionPx };
    this.#drawCards = keyedList(
      root,
      (/** @type {import("./card.js").CardView} */ { id }) => Number(id),
      (first) => new PlayerCard(kind.create(first)),
    );
    root.style.setProperty("--between", `${gap}px`);
    new ResizeObserver(() => this.#fit()).observe(root);
  }

  /** @param {import("./card.js").CardView[]} players */
  draw(players) {
    const isNewCount = players.length !== this.#root.children.length;
    const views = players.map((each, id) => ({
      id,
      ...each,
      board: each.board?.length ? each.board : this.#kind.empty,
    }));
    this.#drawCards(views);
    if (views.length) this.#tallness = this.#kind.tallness(views[0]);
    if (isNewCount) this.#fit();
  }

  #fit() {
    const { style, children } = this.#root;
    const { leastWidth, gap, captionPx } = this.#options;
    if (!children.length) return;
    /** @param {Area} cell */
    const furnish = ({ width, height }) => {
      const fitting = width < NAMELESS_PX ? 0 : Math.max(18, Math.min(40, height / 8, width / 5));
      const caption = captionPx ?? fitting;
      const boardWidth = Math.floor(Math.min(width, (height - caption) / this.#tallness));
      return { caption, boardWidth: Math.max(0, boardWidth) };
    };
    // Unrounded: half a pixel too many would wrap the last column.
    const space = this.#root.getBoundingClientRect().toJSON();
    const [{ boardWidth, caption }] = grid(space, children.length, gap, [furnish]);
    this.#root.toggleAttribute("data-list", boardWidth < leastWidth(children.length));
    this.#root.toggleAttribute("data-small", boardWidth < SMALL_PX);
    style.setProperty("--width", String(boardWidth));
    style.setProperty("--height", `${boardWidth * this.#tallness + caption}px`);
    style.setProperty("--caption", `${caption}px`);
  }
}
