// Nothing on a page flashes more than three times a second, however fast the game.
import { reducedMotion } from "../../lib/dom.js";

const MOST_A_SECOND = 3;
/** @type {{paintedAt: number}[]} */
let recent = [];

/** @param {boolean} [isMinor] A minor one leaves the last place to one that matters. */
export function mayFlash(isMinor = false) {
  recent = recent.filter(({ paintedAt }) => performance.now() - paintedAt < 1000);
  if (reducedMotion.matches || recent.length >= MOST_A_SECOND - Number(isMinor)) return false;
  // Its second counts from its first frame, which on a slow device comes much later.
  const flash = { paintedAt: Infinity };
  requestAnimationFrame(() => {
    flash.paintedAt = performance.now();
  });
  recent.push(flash);
  return true;
}
