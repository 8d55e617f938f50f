// How 2048 feels: points that rise from a merge, a moment for each new highest tile, and the win.
import { all } from "../../lib/dom.js";
import { mayFlash } from "../../lib/flashes.js";
import { buzz, play } from "../../lib/sound.js";
import { burst, celebrateBest, nudge, spark } from "../../lib/sparks.js";

const FIRST_FETED_TILE = 32;
const MOST_POINTS_SHOWN = 3;
const MERGED_MS = 70; // when the tiles have met

/**
 * @param {number} square
 * @param {number} count Of all squares.
 * @returns {import("../../lib/sparks.js").Area}
 */
function areaOf(square, count) {
  const size = Math.sqrt(count);
  return [(square % size) / size, Math.floor(square / size) / size, 1 / size, 1 / size];
}

/**
 * As a move is first drawn.
 * @param {number[]} tiles
 * @param {Motion} motion
 */
export function onMove(tiles, { merged }) {
  const squares = [...new Set(merged)].sort((one, other) => tiles[other] - tiles[one]);
  if (!squares.length) return play("slide");
  play("merge", Math.min(24, Math.log2(tiles[squares[0]]) * 2));
  for (const square of squares.slice(0, MOST_POINTS_SHOWN)) {
    const [left, top, width] = areaOf(square, tiles.length);
    const rise = { transform: ["translateY(0.9em)", "translateY(-0.2em)"], opacity: [1, 1, 0] };
    const options = {
      text: `+${tiles[square]}`,
      duration: 600,
      easing: "linear",
      delay: MERGED_MS,
    };
    spark("points", [left, top, width, 0], rise, options);
  }
}

/**
 * @param {Snapshot} now
 * @param {Snapshot} before
 */
export function afterMove(now, before) {
  const [tiles, earlier] = [now, before].map(({ board }) => /** @type {number[]} */ (board.flat()));
  const top = Math.max(...tiles);
  const hasWon = now.status === "won" && before.status !== "won";
  if (hasWon || (top > Math.max(...earlier) && top >= FIRST_FETED_TILE)) fete(tiles, top, hasWon);
  celebrateBest(now, before);
}

/**
 * @param {number[]} tiles
 * @param {number} top
 * @param {boolean} hasWon
 */
function fete(tiles, top, hasWon) {
  const square = tiles.indexOf(top);
  const [area, box] = [areaOf(square, tiles.length), all("#board .box")[square]];
  const rank = Math.log2(top / FIRST_FETED_TILE);
  const color = getComputedStyle(box).getPropertyValue("--glaze") || "#ffc933";
  for (let ring = 0; ring < (hasWon ? 3 : 1) && (ring || mayFlash()); ring++) {
    const spread = {
      transform: ["none", `scale(${hasWon ? 3.2 : 1.5 + rank / 8})`],
      opacity: [1, 0],
    };
    const timing = { duration: hasWon ? 900 : 450, delay: MERGED_MS + ring * 400 };
    spark("ring", area, spread, { color, ...timing });
  }
  if (hasWon) {
    burst(area, 24, 18);
    burst([0, 0.2, 1, 0.5], 36, 26);
    nudge(box, ["none", "scale(1.3) rotate(-5deg)", "scale(1.25) rotate(4deg)", "none"], 900);
    buzz([40, 60, 40, 60, 120]);
  } else {
    burst(area, 4 + 2 * rank, 5 + rank, [color]);
    play("tile", 2 * rank);
    buzz(15);
  }
}
