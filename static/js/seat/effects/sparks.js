// The stuff of both games' effects.
import { reducedMotion } from "../../lib/dom.js";
import { Overlay } from "./overlay.js";

export const GOLD = "#ffc933";
const FESTIVE = [GOLD, "#4fc0aa", "#55b1ec", "#b469ee", "#fa8348", "#f6f1e4"];
const CHIPS_ACROSS = 40; // the board's width, in chips

/** @type {(low: number, high: number) => number} */
const between = (low, high) => low + Math.random() * (high - low);
const eased = (/** @type {number} */ time) => 1 - (1 - time) ** 2;

/** @type {(area: Patch, size: {width: number, height: number}) => Patch} */
const inPixels = ([left, top, across, down], { width, height }) => [
  left * width,
  top * height,
  across * width,
  down * height,
];

/** An overlay with the shapes that effects are made of. */
export class Sparks extends Overlay {
  /**
   * Chips that are thrown out of an area, and fall.
   * @param {Patch} area
   * @param {number} count
   * @param {number} force In chip widths.
   * @param {string[]} [colors]
   */
  burst([left, top, across, down], count, force, colors = FESTIVE) {
    for (let chip = 0; chip < count; chip++) {
      const [x, y] = [left + between(0, across), top + between(0, down)];
      const [angle, speed, spin] = [between(-Math.PI, 0), between(0.35, 1) * force, between(-9, 9)];
      this.paint(between(0.8, 1.2) * (350 + 45 * force), (pen, time, { width, height }) => {
        const [side, flown] = [width / CHIPS_ACROSS, eased(time) * speed];
        const shrunk = side * Math.min(1, 4 * (1 - time));
        const [cos, sin] = [Math.cos(spin * time) * shrunk, Math.sin(spin * time) * shrunk];
        const sideways = Math.cos(angle) * flown * side * 0.6;
        const fallen = (Math.sin(angle) * flown + 0.7 * force * time ** 2) * side;
        pen.setTransform(cos, sin, -sin, cos, x * width + sideways, y * height + fallen);
        pen.fillStyle = colors[chip % colors.length];
        pen.fillRect(-0.5, -0.5, 1, 1);
      });
    }
  }

  /**
   * Ask `mayFlash` first.
   * @param {Patch[]} areas
   * @param {number} ms
   */
  flash(areas, ms) {
    this.paint(ms, (pen, time, size) => {
      pen.globalAlpha = 0.7 * (1 - time);
      pen.fillStyle = "#fff";
      for (const [left, top, across, down] of areas.map((area) => inPixels(area, size))) {
        const shut = (eased(time) * down) / 2; // so that it soon covers nothing
        pen.fillRect(left, top + shut, across, down - 2 * shut);
      }
    });
  }

  /**
   * A band of light, strongest at its lower edge, that fades as it rises.
   * @param {Patch} area
   * @param {string} color
   * @param {number} ms
   * @param {number} [rise] In shares of the board.
   */
  streak(area, color, ms, rise = 0) {
    this.paint(ms, (pen, time, size) => {
      const [left, start, across, down] = inPixels(area, size);
      const top = start - eased(time) * rise * size.height;
      const light = pen.createLinearGradient(0, top, 0, top + down);
      light.addColorStop(0, `${color}00`);
      light.addColorStop(1, color);
      pen.globalAlpha = 0.5 * (1 - time);
      pen.fillStyle = light;
      pen.fillRect(left, top, across, down);
    });
  }

  /**
   * An outline that spreads as it fades.
   * @param {Patch} area
   * @param {string} color
   * @param {{ms: number, growth?: number, delay?: number}} timing
   */
  ring(area, color, { ms, growth = 0, delay = 0 }) {
    /** @type {import("./overlay.js").Painter} */
    const painter = (pen, time, size) => {
      const [left, top, across, down] = inPixels(area, size);
      const spread = eased(time) * growth * across;
      pen.globalAlpha = 1 - time;
      pen.strokeStyle = color;
      pen.lineWidth = across / 24;
      pen.beginPath();
      const corner = growth ? across / 7 + spread / 2 : across / 50;
      pen.roundRect(left - spread, top - spread, across + 2 * spread, down + 2 * spread, corner);
      pen.stroke();
    };
    this.paint(ms, painter, delay);
  }
}

/**
 * @param {Element | null} element
 * @param {string[]} transform
 * @param {number} duration
 */
export function nudge(element, transform, duration) {
  if (!reducedMotion.matches) element?.animate({ transform }, { duration, easing: "ease-out" });
}
