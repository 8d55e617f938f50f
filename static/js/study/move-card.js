// One move of a review: what was played beside what was better, and why.
import { ARROWS } from "../boards/advice.js";
import { KINDS } from "../boards/kinds.js";
import { routeSteps } from "../boards/route.js";
import { EMPTY_SKY } from "../boards/well.js";
import { make } from "../lib/dom.js";
import { page, t, url } from "../lib/page.js";
import { forkUrl } from "./fork.js";
import { REASONS } from "./reasons.js";
import { evidenceText, isFault } from "./words.js";

const FEWEST_ROWS = 6;

/** @param {ReviewedMove} move */
export const hasFinesseFault = ({ presses, least_presses }) =>
  (presses ?? 0) > (least_presses ?? 0);

/**
 * Both stacks, of which only the rows that matter are shown.
 * @param {ReviewedMove} move
 * @param {BoardView} before
 */
function wells({ cells = [], best_cells = [], kind = "", best_kind = "", sequel = [] }, before) {
  const sides = [[{ kind, cells }], [{ kind: best_kind, cells: best_cells }, ...sequel]];
  const rows = /** @type {string[]} */ (before.board);
  const touched = sides.flat().flatMap((piece) => piece.cells.map(([row]) => row));
  const surface = rows.findIndex((row) => /[^.]/.test(row));
  const highest = Math.min(...touched, surface < 0 ? rows.length : surface) - 1;
  const top = Math.min(highest, rows.length - FEWEST_ROWS);
  const bottom = Math.min(Math.max(Math.max(...touched) + 3, top + FEWEST_ROWS), rows.length);
  return sides.map((pieces) => {
    const marks = Array.from({ length: bottom - top }, (_, index) => [
      ...(rows[top + index] ?? EMPTY_SKY[0]).replace(/[^.]/g, "#"),
    ]);
    for (const piece of pieces)
      for (const [row, column] of piece.cells) marks[row - top][column] = piece.kind;
    const element = drawn({ board: marks.map((row) => row.join("")) });
    const lines = element.querySelectorAll("tr");
    for (const [order, piece] of pieces.entries()) {
      for (const [row, column] of pieces.length > 1 ? piece.cells : [])
        lines[row - top].cells[column].dataset.order = String(order + 1);
    }
    return element;
  });
}

/** @param {BoardView} view */
function drawn(view) {
  const { element, board } = KINDS[page.game].create();
  board.draw(view);
  return element;
}

/** @type {(move: ReviewedMove, before: BoardView) => HTMLElement} */
function sideBySide(move, before) {
  const { board, best_board } = move;
  const isHeld = move.best_kind !== before.piece?.kind;
  const captions = [
    `${t("Played")} ${ARROWS[Number(move.code)] ?? ""}`,
    `${isHeld ? t("Better, with hold") : t("Better")} ${ARROWS[Number(move.best)] ?? ""}`,
  ];
  const both = board && best_board ? [{ board }, { board: best_board }].map(drawn) : null;
  const figures = (both ?? wells(move, before)).map((element, index) =>
    make("figure", {}, make("figcaption", {}, captions[index]), element),
  );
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
  const why = [
    move.unlucky && t("Bad luck, not a bad choice: the new tile spoiled it."),
    move.paid_off &&
      t("This was a setup, and it paid off at move {number}.", { number: move.paid_off }),
    REASONS[String(move.reason)]?.fact,
  ].find(Boolean);
  const more = move.evidence
    ? evidenceText(move.evidence)
    : move.sequel?.length && t("The numbers show the better piece, and how the next ones fit.");
  const again = move.exercise && url(`${page.game}?exercise=${encodeURIComponent(move.exercise)}`);
  const link = again
    ? make("a", { class: "button primary", id: "try-again", href: again }, t("Try again"))
    : make("a", { href: forkUrl(move, seat) }, t("Play from here"));
  return [
    why && make("p", { class: "review-reason" }, why),
    isFault(move) && sideBySide(move, before),
    isFault(move) && link,
    more && make("p", { class: "review-evidence" }, more),
    move.values && slideValues(move),
    hasFinesseFault(move) && finesse(move),
  ].map((each) => each || "");
}
