// The stuff of all effects: small things that fly over a board for a moment and take no clicks.
// They change only their transform and opacity, which costs the page no layout.
import { byId, make, reducedMotion } from "./dom.js";
import { t } from "./page.js";
import { buzz, play } from "./sound.js";

const MOST_AT_ONCE = 70;
const FESTIVE = ["#ffc933", "#4fc0aa", "#55b1ec", "#b469ee", "#fa8348", "#f6f1e4"];

const layer = make("div", { class: "sparks", "aria-hidden": "true" });
byId("board").after(layer);

/** @typedef {[left: number, top: number, width: number, height: number]} Area In shares of the board. */

/** @type {(low: number, high: number) => number} */
const between = (low, high) => low + Math.random() * (high - low);

/**
 * @param {string} look
 * @param {Area} area
 * @param {PropertyIndexedKeyframes} frames
 * @param {KeyframeAnimationOptions & {color?: string, text?: string}} options
 */
export function spark(look, area, frames, { color = "", text = "", ...timing }) {
  if (reducedMotion.matches || document.hidden || layer.childElementCount >= MOST_AT_ONCE) return;
  const element = make("i", { class: look }, text);
  const [left, top, width, height] = area.map((share) => `${share * 100}%`);
  Object.assign(element.style, { left, top, width, height, color });
  layer.append(element);
  const animation = element.animate(frames, { easing: "ease-out", ...timing });
  animation.onfinish = animation.oncancel = () => element.remove();
}

/**
 * Chips that are thrown out of an area, and fall.
 * @param {Area} area
 * @param {number} count
 * @param {number} force In chip widths.
 * @param {string[]} [colors]
 */
export function burst([left, top, width, height], count, force, colors = FESTIVE) {
  for (let chip = 0; chip < count; chip++) {
    const [angle, speed] = [between(-Math.PI, 0.3), between(0.35, 1) * force];
    const [across, up, spin] = [Math.cos(angle) * speed, Math.sin(angle) * speed, between(-2, 2)];
    const transform = [0, 0.25, 0.5, 0.75, 1].map((time) => {
      const flown = 1 - (1 - time) ** 2;
      const down = up * flown + force * 0.7 * time ** 2;
      return `translate(${across * flown}em, ${down}em) rotate(${spin * time}turn)`;
    });
    /** @type {Area} */
    const start = [left + between(0, width), top + between(0, height), 0, 0];
    const timing = { duration: between(0.8, 1.2) * (350 + 45 * force), easing: "linear" };
    spark(
      "chip",
      start,
      { transform, opacity: [1, 1, 1, 1, 0] },
      { ...timing, color: colors[chip % colors.length] },
    );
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

/**
 * At the one moment when a game passes the player's best.
 * @param {Snapshot} now
 * @param {Snapshot} before
 */
export function celebrateBest(now, before) {
  if (!now.earlier_best || before.earlier_best) return;
  const badge = make("span", { class: "new-best" }, t("New best!"));
  byId("best").parentElement?.append(badge);
  badge.animate({ opacity: [1, 1, 1, 0] }, 3000).onfinish = () => badge.remove();
  nudge(badge, ["scale(0.4)", "scale(1.2)", "none"], 350);
  burst([0.1, 0, 0.8, 0], 16, 9);
  play("record");
  buzz([20, 40, 20]);
}
