// Sharing the arena out between the players' cards. The sizes of text match arena.css.
import { cut, grid } from "../members/grid.js";

/** The share of the arena for those who are done: at its side, or at its foot if it is upright. */
const BENCH_SHARE = { side: 0.16, foot: 0.22 };
/** A card's area over the square of its text size. Beside a board, that is the smallest size. */
const TEXT_SQUARES = { above: 140, beside: 280 };
/** The parts of a card, in multiples of its text size. */
const PADDING = 0.25;
const NAME_HEIGHT = { oneLine: 1.3, twoLines: 2.3 };
const ONE_LINE_WIDTH = 11;
const FACTS_HEIGHT = 1.15;
const TRAITS_HEIGHT = 0.8;
const PLATE = { width: 6.2, height: 7 };

/**
 * @typedef {object} Needs
 * @property {number} tallness A board's height over its width.
 * @property {boolean} hasTraits Whether cards need a line for teams and handicaps.
 * @typedef {Needs & {gap: number, largestText: number}} Style
 */

/**
 * @param {Style} style
 * @param {Area} cell
 * @returns {Spot}
 */
function nameAbove({ tallness, hasTraits, largestText }, cell) {
  // Spare width does not enlarge the text, which would take height from the board.
  const usedArea = Math.min(cell.width, cell.height / tallness) * cell.height;
  const textSize = Math.min(largestText, Math.sqrt(usedArea / TEXT_SQUARES.above));
  const [width, height] = [cell.width, cell.height].map((size) => size - 2 * PADDING * textSize);
  const name = width / textSize >= ONE_LINE_WIDTH ? NAME_HEIGHT.oneLine : NAME_HEIGHT.twoLines;
  const lines = name + FACTS_HEIGHT + (hasTraits ? TRAITS_HEIGHT : 0);
  const boardWidth = Math.floor(Math.min(width, (height - lines * textSize) / tallness));
  return { ...cell, shape: "above", textSize, boardWidth };
}

/**
 * @param {Style} style
 * @param {Area} cell
 * @returns {Spot}
 */
function nameBeside({ tallness, largestText }, cell) {
  const smallestText = Math.sqrt((cell.width * cell.height) / TEXT_SQUARES.beside);
  const widest = Math.min(cell.width - PLATE.width * smallestText, cell.height / tallness);
  const textSize = Math.min(
    largestText,
    (cell.width - widest) / PLATE.width,
    cell.height / PLATE.height,
  );
  const boardWidth = Math.min(widest, (cell.height - 2 * PADDING * textSize) / tallness);
  return { ...cell, shape: "beside", textSize, boardWidth: Math.floor(boardWidth) };
}

/**
 * @param {Area} area
 * @param {number} count
 * @param {Style} style
 * @returns {Spot[]}
 */
function bench(area, count, { gap, tallness }) {
  const isAtFoot = area.width > area.height;
  const columns = isAtFoot ? Math.min(count, 3) : 1;
  const tallest = area.width / (isAtFoot ? 6 : 2.6);
  const height = Math.min(area.height, Math.ceil(count / columns) * tallest);
  return cut({ ...area, height }, count, columns, gap / 2).map((cell) => ({
    ...cell,
    shape: "bench",
    textSize: Math.min(cell.height / 2.5, cell.width / 11),
    boardWidth: Math.floor(Math.min((cell.height * 0.84) / tallness, cell.width / 5)),
  }));
}

/**
 * @param {Area} arena
 * @param {number} gap
 * @returns {[field: Area, bench: Area]}
 */
function setBenchAside(arena, gap) {
  if (arena.width > arena.height) {
    const width = arena.width * BENCH_SHARE.side;
    const x = arena.width - width;
    return [
      { ...arena, width: x - gap },
      { ...arena, x, width },
    ];
  }
  const height = arena.height * BENCH_SHARE.foot;
  const y = arena.height - height;
  return [
    { ...arena, height: y - gap },
    { ...arena, y, height },
  ];
}

/**
 * A spot for each player. Those who are done keep theirs until moving them to the bench gives the
 * others larger boards, so a survivor's board never shrinks.
 * @template Player
 * @param {{width: number, height: number}} size
 * @param {Player[]} players
 * @param {Player[]} done Those of them who may go to the bench, in its order.
 * @param {Needs} needs
 * @returns {Map<Player, Spot>}
 */
export function arrange({ width, height }, players, done, needs) {
  if (!players.length) return new Map();
  const arena = { x: 0, y: 0, width, height };
  const shortSide = Math.min(width, height);
  const style = { ...needs, gap: shortSide / 90, largestText: shortSide / 17 };
  const shapes = [nameAbove, nameBeside].map((shape) => shape.bind(null, style));
  let [order, spots] = [players, grid(arena, players.length, style.gap, shapes)];
  const survivors = players.filter((each) => !done.includes(each));
  if (survivors.length && done.length) {
    const [field, side] = setBenchAside(arena, style.gap);
    const larger = grid(field, survivors.length, style.gap, shapes);
    if (larger[0].boardWidth >= spots[0].boardWidth) {
      order = [...survivors, ...done];
      spots = [...larger, ...bench(side, done.length, style)];
    }
  }
  return new Map(order.map((player, index) => [player, spots[index]]));
}
