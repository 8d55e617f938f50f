// One canvas over the board's squares, on which all effects are painted, and which takes no clicks.
// As animated elements they would cost a slow phone its frames.
import { byId, make, reducedMotion } from "../lib/dom.js";

const MOST_AT_ONCE = 150;
const MOST_PIXELS = 1_200_000;

/**
 * Paints one frame. `time` runs from 0 to 1, and the pen's unit is a pixel of the canvas.
 * @typedef {(pen: CanvasRenderingContext2D, time: number, size: {width: number, height: number}) => void} Painter
 */

const canvas = /** @type {HTMLCanvasElement} */ (make("canvas"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const size = { width: 0, height: 0 };
/** @type {{painter: Painter, at: number, ms: number}[]} */
let running = [];

byId("board").after(make("div", { class: "overlay", "aria-hidden": "true" }, canvas));
new ResizeObserver(([{ contentRect: box }]) => {
  const scale = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (box.width * box.height)));
  Object.assign(size, { width: box.width * scale, height: box.height * scale });
  Object.assign(canvas, size);
}).observe(canvas);

/**
 * @param {number} ms
 * @param {Painter} painter
 * @param {number} [delay]
 */
export function paint(ms, painter, delay = 0) {
  if (reducedMotion.matches || document.hidden || running.length >= MOST_AT_ONCE) return;
  if (running.push({ painter, at: performance.now() + delay, ms }) === 1)
    requestAnimationFrame(paintFrame);
}

function paintFrame() {
  const now = performance.now();
  running = running.filter(({ at, ms }) => now < at + ms);
  pen.resetTransform();
  pen.clearRect(0, 0, size.width + 1, size.height + 1);
  for (const { painter, at, ms } of running) {
    pen.resetTransform();
    pen.globalAlpha = 1;
    if (now >= at) painter(pen, (now - at) / ms, size);
  }
  if (running.length) requestAnimationFrame(paintFrame);
}
