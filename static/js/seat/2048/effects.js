import { all, make, reducedMotion } from "../../lib/dom.js";
import { buzz, play } from "../../lib/sound.js";
import { celebrateBest } from "../effects/best.js";
import { GOLD, nudge, Sparks } from "../effects/sparks.js";

const FIRST_FETED_TILE = 32;
const MOST_POINTS_SHOWN = 3;
const POINTS_MS = 480;
const MERGED_MS = 70; // when the tiles have met

/**
 * @param {number} square
 * @param {number} count Of all squares.
 * @returns {Patch}
 */
function areaOf(square, count) {
  const size = Math.sqrt(count);
  return [(square % size) / size, Math.floor(square / size) / size, 1 / size, 1 / size];
}

/** How 2048 feels: points that rise from a merge, a moment for each new highest tile, and the win. */
export class Effects {
  #root;
  #board;
  #sparks;

  /** @param {import("../view.js").SeatView} view */
  constructor({ root, part }) {
    this.#root = root;
    this.#board = part("board");
    this.#sparks = new Sparks(this.#board);
  }

  /**
   * As a move is first drawn.
   * @param {number[]} tiles
   * @param {Motion} motion
   */
  onMove(tiles, { merged }) {
    const squares = [...new Set(merged)].sort((one, other) => tiles[other] - tiles[one]);
    if (!squares.length) return play("slide");
    play("merge", Math.min(24, Math.log2(tiles[squares[0]]) * 2));
    for (const square of squares.slice(0, MOST_POINTS_SHOWN))
      setTimeout(() => this.#showPoints(square, tiles[square]), MERGED_MS);
  }

  /**
   * Not on the overlay: nearly every move has them, and would keep the whole board repainting.
   * @param {number} square
   * @param {number} points
   */
  #showPoints(square, points) {
    if (reducedMotion.matches) return;
    const label = make("i", { class: "merge-points", "aria-hidden": "true" });
    label.dataset.points = `+${points}`;
    all(".square", this.#board)[square]?.append(label);
    const rise = { transform: ["translateY(60%)", "translateY(-30%)"], opacity: [0.3, 1, 1, 1, 0] };
    label.animate(rise, POINTS_MS).onfinish = () => label.remove();
  }

  /**
   * @param {Snapshot} now
   * @param {Snapshot} before
   */
  afterMove(now, before) {
    const [tiles, earlier] = [now, before].map(
      ({ board }) => /** @type {number[]} */ (board.flat()),
    );
    const top = Math.max(...tiles);
    const hasWon = now.status === "won" && before.status !== "won";
    if (hasWon || (top > Math.max(...earlier) && top >= FIRST_FETED_TILE))
      this.#fete(tiles, top, hasWon);
    celebrateBest(this.#root, this.#sparks, now, before);
  }

  /**
   * @param {number[]} tiles
   * @param {number} top
   * @param {boolean} hasWon
   */
  #fete(tiles, top, hasWon) {
    const square = tiles.indexOf(top);
    const [area, box] = [areaOf(square, tiles.length), all(".box", this.#board)[square]];
    if (!box) return; // A smaller board came while this script was being fetched.
    const rank = Math.log2(top / FIRST_FETED_TILE);
    if (hasWon) {
      for (const beat of [0, 1, 2])
        this.#sparks.ring(area, GOLD, { ms: 900, growth: 1.2, delay: MERGED_MS + 400 * beat });
      this.#sparks.burst(area, 24, 18);
      this.#sparks.burst([0, 0.2, 1, 0.5], 40, 26);
      nudge(box, ["none", "scale(1.3) rotate(-5deg)", "scale(1.25) rotate(4deg)", "none"], 900);
      buzz([40, 60, 40, 60, 120]);
      return;
    }
    const color = getComputedStyle(box).getPropertyValue("--glaze") || GOLD;
    this.#sparks.ring(area, color, { ms: 450, growth: 0.25 + rank / 16, delay: MERGED_MS });
    this.#sparks.burst(area, 4 + 2 * rank, 5 + rank, [color]);
    play("tile", 2 * rank);
    buzz(15);
  }
}
