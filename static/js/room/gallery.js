import { make, setText } from "../lib/dom.js";
import { badge, dress } from "./badge.js";
import { listFigures } from "./figures.js";

const GAP_PX = 6;
const SMALL_PX = 100;
const NAMELESS_PX = 26; // too narrow for any of a name

/** Several players' boards, each as large as the space allows. */
export class Gallery {
  /** @type {{figure: HTMLElement, labels: HTMLElement[], board: Board}[]} */
  #frames = [];
  #tallness = 1;
  #root;
  #kind;
  #leastWidth;

  /**
   * @param {HTMLElement} root
   * @param {BoardKind} kind
   * @param {(count: number) => number} [leastWidth] Narrower boards give way to a list of names.
   */
  constructor(root, kind, leastWidth = () => 0) {
    this.#leastWidth = leastWidth;
    this.#root = root;
    this.#kind = kind;
    new ResizeObserver(() => this.#fit()).observe(root);
  }

  /** @param {(Contender & {bot?: number | null, look?: number, figures?: Member["figures"], isChosen?: boolean, isAlly?: boolean})[]} players */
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
      if (place.textContent !== String(view.place ?? "")) {
        place.dataset.place = place.textContent = String(view.place ?? "");
        place.hidden = !view.place;
      }
      figure.toggleAttribute("data-bot", Boolean(view.bot));
      figure.toggleAttribute("data-chosen", Boolean(view.isChosen));
      figure.toggleAttribute("data-ally", Boolean(view.isAlly));
      if (view.look !== undefined) dress(figure, view.look);
      setText(name, view.name);
      const figureText = String(listFigures(view.figures ?? null)[0]?.text ?? view.score);
      setText(score, figureText === "0" ? "" : figureText); // the name needs the space more
      board.draw(view);
    }
  }

  #frame() {
    const { element, board } = this.#kind.create();
    const labels = [make("span", { class: "place", hidden: "" }), make("bdi"), make("span")];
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
    const count = this.#frames.length;
    let best = { width: 0, caption: 0 };
    for (let columns = 1; columns <= count; columns++) {
      const height = (space.height + GAP_PX) / Math.ceil(count / columns) - GAP_PX;
      const across = (space.width + GAP_PX) / columns - GAP_PX;
      const caption = across < NAMELESS_PX ? 0 : Math.max(18, Math.min(40, height / 8, across / 5));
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
