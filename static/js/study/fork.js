import { page, url } from "../lib/page.js";

/**
 * The address of a practice game that carries on from a moment of this page's replay.
 * @param {{inputs: number, ms: number}} moment
 * @param {number} seat
 */
export function forkUrl({ inputs, ms }, seat) {
  const replay = encodeURIComponent(page.replay);
  return url(`${page.game}?replay=${replay}&inputs=${inputs}&ms=${ms}&seat=${seat}`);
}
