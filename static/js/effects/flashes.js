// Nothing on a page flashes more than three times a second, however fast the game.
import { reducedMotion } from "../lib/dom.js";

const MOST_A_SECOND = 3;
/** @type {number[]} */
let times = [];

/** @param {boolean} [isMinor] A minor one leaves the last place to one that matters. */
export function mayFlash(isMinor = false) {
  const now = performance.now();
  times = times.filter((at) => now - at < 1000);
  const may = !reducedMotion.matches && times.length < MOST_A_SECOND - Number(isMinor);
  if (may) times.push(now);
  return may;
}
