import { followDrags } from "./drag.js";

const SWIPE_PX = 20;

/**
 * One swipe is one move, made as soon as its direction is plain.
 * @param {HTMLElement} area
 * @param {import("./input.js").Input} input
 */
export function listenForSwipes(area, input) {
  followDrags(area, () => {
    let isSpent = false;
    return (dx, dy) => {
      if (isSpent || Math.hypot(dx, dy) < SWIPE_PX) return;
      isSpent = true;
      if (Math.abs(dx) > Math.abs(dy)) input.tap(dx > 0 ? "right" : "left");
      else input.tap(dy > 0 ? "down" : "up");
    };
  });
}
