// Attacks, flying from one board to another.
import { byId, make, reducedMotion } from "../lib/dom.js";
import { badge, dress } from "../members/badge.js";

const FLIGHT_MS = 800;
const BURST_MS = 350;
const STEPS = 12;
const MOST_AT_ONCE = 20;
const HEAVIEST_ROWS = 6;
/** How far the path bows upwards, as a share of its length. */
const BOW = 0.22;

const sky = byId("flights");

/**
 * Points along an arc, in the sky's own coordinates, each with the direction of travel there.
 * @param {Point} from
 * @param {Point} to
 */
function arc(from, to) {
  const origin = sky.getBoundingClientRect();
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const lift = Math.min(BOW * Math.abs(dx), 0.8 * (Math.min(from.y, to.y) - origin.y));
  return Array.from({ length: STEPS + 1 }, (_, step) => {
    const along = step / STEPS;
    const x = from.x - origin.x + dx * along;
    const y = from.y - origin.y + dy * along - 4 * lift * along * (1 - along);
    // Measured from the straight line, so that flying left does not spin at half a turn.
    const slope = dy - 4 * lift * (1 - 2 * along);
    const angle = dx ? Math.atan(slope / dx) + (dx < 0 ? Math.PI : 0) : Math.atan2(dy, 0);
    return { translate: `${x}px ${y}px`, rotate: `${angle}rad` };
  });
}

/**
 * @param {{from: Point, to: Point, look: number, rows: number}} attack
 * @param {() => void} onHit
 */
export function launch({ from, to, look, rows }, onHit) {
  if (sky.childElementCount >= MOST_AT_ONCE) return;
  const path = arc(from, to);
  const tail = make("i", { class: "tail" });
  const head = make("b", {}, badge(), String(rows));
  const bolt = make("div", { class: "bolt" }, tail, head);
  dress(bolt, look);
  bolt.style.setProperty("--weight", String(Math.min(rows, HEAVIEST_ROWS) / HEAVIEST_ROWS));
  bolt.style.setProperty("translate", path[STEPS].translate);
  sky.append(bolt);
  if (reducedMotion.matches) {
    // It rests on its target, where its colour and mark still say who sent it.
    tail.remove();
    setTimeout(() => bolt.remove(), FLIGHT_MS + BURST_MS);
    return;
  }
  const timing = { duration: FLIGHT_MS, easing: "cubic-bezier(0.4, 0.1, 0.8, 0.8)" };
  const rotate = path.map((each) => each.rotate);
  tail.animate({ rotate, scale: ["0 1", "1 1", "1 1", "1 1"] }, timing);
  bolt.animate({ translate: path.map((each) => each.translate) }, timing).onfinish = () => {
    tail.remove();
    onHit();
    const burst = { scale: [1, 1.8], opacity: [1, 0] };
    head.animate(burst, BURST_MS).onfinish = () => bolt.remove();
  };
}
