// One move of a review: what was played beside what was better, and why.
import { ARROWS } from "../boards/advice.js";
import { KINDS } from "../boards/kinds.js";
import { routeSteps } from "../boards/route.js";
import { make } from "../lib/dom.js";
import { page, t, url } from "../lib/page.js";
import { forkUrl } from "./fork.js";
import { REASONS } from "./reasons.js";
import { isFault } from "./words.js";

const FEWEST_ROWS = 6;

/** @param {ReviewedMove} move */
export const hasFinesseFault = ({ presses, least_presses }) =>
  (presses ?? 0) > (least_presses ?? 0);

/**
 * Both boards. Of a well, only the rows that matter are shown.
 * @param {ReviewedMove} move
 * @param {BoardView} before
 * @returns {BoardView[]}
 */
function boardsOf({ board, best_board, cells = [], best_cells = [], kind, best_kind }, before) {
  if (board && best_board) return [{ board }, { board: best_board }];
  const rows = /** @type {string[]} */ ([...(before.above ?? []), ...before.board]);
  const sky = before.above?.length ?? 0;
  const touched = [...cells, ...best_cells].map(([row]) => row + sky);
  const surface = rows.findIndex((row) => /[^.]/.test(row));
  const highest = Math.min(...touched, surface < 0 ? rows.length : surface) - 1;
  const top = Math.max(0, Math.min(highest, rows.length - FEWEST_ROWS));
  const bottom = Math.max(Math.max(...touched) + 4, top + FEWEST_ROWS);
  const stack = rows.slice(top, bottom).map((row) => row.replace(/[^.]/g, "#"));
  /** @type {(color: string | undefined, place: Cell[]) => BoardView} */
  const withPiece = (color = "", place) => ({
    board: stack,
    piece: { kind: color, color, cells: place.map(([row, column]) => [row + sky - top, column]) },
  });
  return [withPiece(kind, cells), withPiece(best_kind, best_cells)];
}

/** @type {(move: ReviewedMove, before: BoardView) => HTMLElement} */
function sideBySide(move, before) {
  const isHeld = move.best_kind !== before.piece?.kind;
  const captions = [
    `${t("Played")} ${ARROWS[Number(move.code)] ?? ""}`,
    `${isHeld ? t("Better, with hold") : t("Better")} ${ARROWS[Number(move.best)] ?? ""}`,
  ];
  const figures = boardsOf(move, before).map((view, index) => {
    const { element, board } = KINDS[page.game].create();
    board.draw(view);
    return make("figure", {}, make("figcaption", {}, captions[index]), element);
  });
  return make("div", { class: "review-pair" }, ...figures);
}

/** @param {ReviewedMove} move */
function slideValues({ values = {}, code }) {
  const rows = Object.entries(ARROWS).map(([key, arrow]) => {
    const value = values[Number(key)];
    const text = value === undefined ? "–" : `${Math.round(100 * value)}%`;
    return make("li", Number(key) === code ? { "aria-current": "true" } : {}, `${arrow} ${text}`);
  });
  const label = t("What each slide was worth");
  return make("ul", { class: "review-values", "aria-label": label, title: label }, ...rows);
}

/** @param {ReviewedMove} move */
const finesse = ({ presses, least_keys }) =>
  make(
    "p",
    { class: "review-finesse" },
    t("Presses: {count}. A shorter way:", { count: Number(presses) }),
    routeSteps([...(least_keys ?? []), 32]),
  );

/**
 * @param {ReviewedMove} move
 * @param {BoardView} before The board as the move began.
 * @param {number} seat
 * @returns {(Node | string)[]}
 */
export function moveCard(move, before, seat) {
  const why = move.unlucky
    ? t("Bad luck, not a bad choice: the new tile spoiled it.")
    : REASONS[String(move.reason)]?.fact;
  const again = move.exercise && url(`${page.game}?exercise=${encodeURIComponent(move.exercise)}`);
  const link = again
    ? make("a", { class: "button primary", id: "try-again", href: again }, t("Try again"))
    : make("a", { href: forkUrl(move, seat) }, t("Play from here"));
  return [
    why && make("p", { class: "review-reason" }, why),
    isFault(move) && sideBySide(move, before),
    move.values && slideValues(move),
    hasFinesseFault(move) && finesse(move),
    isFault(move) && link,
  ].map((each) => each || "");
}
