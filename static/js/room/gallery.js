import { make, setText } from "../lib/dom.js";
import { badge, dress, showPlace } from "./badge.js";

const SMALL_PX = 100;
const NAMELESS_PX = 26; // too narrow for any of a name

/**
 * @typedef {object} Caption
 * @property {string} name
 * @property {string} status
 * @property {number | null} place
 * @property {string} figure
 * @property {number | null} [bot]
 * @property {number} [look]
 * @property {boolean} [isChosen]
 * @property {boolean} [isAlly]
 * @property {Outcome} [outcome] Of a key that has no answer yet.
 */

/** Several players' boards, each as large as the space allows. */
export class Gallery {
  /** @type {{figure: HTMLElement, labels: HTMLElement[], board: Board}[]} */
  #frames = [];
  #tallness = 1;
  #root;
  #kind;
  #leastWidth;
  #gap;
  #captionPx;

  /**
   * @param {HTMLElement} root
   * @param {BoardKind} kind
   * @param {object} [options]
   * @param {(count: number) => number} [options.leastWidth] Narrower boards give way to a list of names.
   * @param {number} [options.gap] Between boards, in pixels.
   * @param {number} [options.captionPx] In place of a height that goes by the boards' size.
   */
  constructor(root, kind, { leastWidth = () => 0, gap = 6, captionPx } = {}) {
    this.#gap = gap;
    this.#captionPx = captionPx;
    root.style.setProperty("--between", `${gap}px`);
    this.#leastWidth = leastWidth;
    this.#root = root;
    this.#kind = kind;
    new ResizeObserver(() => this.#fit()).observe(root);
  }

  /** @param {(BoardView & Caption)[]} players */
  draw(players) {
    const views = players.map((each) =>
      each.board.length ? each : { ...each, board: this.#kind.empty },
    );
    if (views.length !== this.#frames.length) {
      this.#frames = views.map(() => this.#frame());
      this.#root.replaceChildren(...this.#frames.map(({ figure }) => figure));
      if (views.length) this.#tallness = this.#kind.tallness(views[0]);
      this.#fit();
    }
    for (const [index, view] of views.entries()) {
      const { figure, labels, board } = this.#frames[index];
      const [place, name, score] = labels;
      if (figure.dataset.status !== view.status) figure.dataset.status = view.status;
      showPlace(place, view.place);
      figure.toggleAttribute("data-bot", Boolean(view.bot));
      figure.toggleAttribute("data-chosen", Boolean(view.isChosen));
      figure.toggleAttribute("data-ally", Boolean(view.isAlly));
      if (view.look !== undefined) dress(figure, view.look);
      setText(name, view.name);
      setText(score, view.figure);
      board.draw(view, view.outcome);
    }
  }

  #frame() {
    const { element, board } = this.#kind.create();
    const labels = [make("span", { class: "place" }), make("bdi"), make("span")];
    return {
      figure: make(
        "figure",
        {},
        make("figcaption", {}, labels[0], badge(), ...labels.slice(1)),
        element,
      ),
      labels,
      board,
    };
  }

  /** Try each number of columns, and keep the one that gives the widest boards. */
  #fit() {
    const { style } = this.#root;
    // Unrounded: half a pixel too many would wrap the last column.
    const space = this.#root.getBoundingClientRect();
    const [count, gap] = [this.#frames.length, this.#gap];
    let best = { width: 0, caption: 0 };
    for (let columns = 1; columns <= count; columns++) {
      const height = (space.height + gap) / Math.ceil(count / columns) - gap;
      const across = (space.width + gap) / columns - gap;
      const fitting = across < NAMELESS_PX ? 0 : Math.max(18, Math.min(40, height / 8, across / 5));
      const caption = this.#captionPx ?? fitting;
      const width = Math.floor(Math.min(across, (height - caption) / this.#tallness));
      if (width > best.width) best = { width, caption };
    }
    this.#root.toggleAttribute("data-list", best.width < this.#leastWidth(count));
    this.#root.toggleAttribute("data-small", best.width < SMALL_PX);
    style.setProperty("--width", String(best.width));
    style.setProperty("--height", `${best.width * this.#tallness + best.caption}px`);
    style.setProperty("--caption", `${best.caption}px`);
  }
}
