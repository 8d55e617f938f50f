import { make, reducedMotion } from "../../lib/dom.js";

const MOST_AT_ONCE = 150;
const MOST_PIXELS = 1_200_000;

/**
 * Paints one frame. `time` runs from 0 to 1, and the pen's unit is a pixel of the canvas.
 * @typedef {(pen: CanvasRenderingContext2D, time: number, size: {width: number, height: number}) => void} Painter
 */

/**
 * One canvas over a board's squares, on which all its effects are painted.
 * As animated elements they would cost a slow phone its frames.
 */
export class Overlay {
  #size = { width: 0, height: 0 };
  /** @type {{painter: Painter, at: number, ms: number}[]} */
  #running = [];
  #pen;

  /** @param {HTMLElement} board */
  constructor(board) {
    const canvas = /** @type {HTMLCanvasElement} */ (make("canvas"));
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    board.after(make("div", { class: "overlay", "aria-hidden": "true" }, canvas));
    new ResizeObserver(([{ contentRect: box }]) => {
      const scale = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (box.width * box.height)));
      this.#size = { width: box.width * scale, height: box.height * scale };
      Object.assign(canvas, this.#size);
    }).observe(canvas);
  }

  /**
   * @param {number} ms
   * @param {Painter} painter
   * @param {number} [delay]
   */
  paint(ms, painter, delay = 0) {
    if (reducedMotion.matches || document.hidden || this.#running.length >= MOST_AT_ONCE) return;
    if (this.#running.push({ painter, at: performance.now() + delay, ms }) === 1)
      requestAnimationFrame(this.#paintFrame);
  }

  #paintFrame = () => {
    const [pen, size, now] = [this.#pen, this.#size, performance.now()];
    this.#running = this.#running.filter(({ at, ms }) => now < at + ms);
    pen.resetTransform();
    pen.clearRect(0, 0, size.width + 1, size.height + 1);
    for (const { painter, at, ms } of this.#running) {
      pen.resetTransform();
      pen.globalAlpha = 1;
      if (now >= at) painter(pen, (now - at) / ms, size);
    }
    if (this.#running.length) requestAnimationFrame(this.#paintFrame);
  };
}
