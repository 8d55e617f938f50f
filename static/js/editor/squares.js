// A grid of clear buttons over a board, for a pointer that paints and for the arrow keys.
import { make } from "../lib/dom.js";
import { t } from "../lib/page.js";

const STEP_PX = 4;

/**
 * @param {number} rows
 * @param {number} columns
 * @param {(square: number, first: number) => void} paint Gets the square that a stroke began on too.
 */
export function squareButtons(rows, columns, paint) {
  const buttons = Array.from({ length: rows * columns }, (_, square) => {
    const place = { row: Math.floor(square / columns) + 1, column: (square % columns) + 1 };
    const label = t("Row {row}, column {column}", place);
    return make("button", { type: "button", tabindex: square ? "-1" : "0", "aria-label": label });
  });
  const element = make("div", { class: "editor-squares" }, ...buttons);
  element.style.setProperty("--columns", String(columns));
  const squareOf = (/** @type {unknown} */ target) =>
    buttons.indexOf(/** @type {HTMLElement} */ (target));
  /** The squares of the stroke under way. @type {number[]} */
  let stroke = [];

  let last = { x: 0, y: 0 };

  /** A quick pointer jumps, so all the way from where it was is painted. @param {Point} to */
  function extend({ x, y }) {
    const steps = Math.ceil(Math.hypot(x - last.x, y - last.y) / STEP_PX) || 1;
    for (let left = steps - 1; left >= 0; left--) {
      const [backX, backY] = [x - last.x, y - last.y].map((way) => (way * left) / steps);
      const square = squareOf(document.elementFromPoint(x - backX, y - backY));
      if (square < 0 || stroke.includes(square)) continue;
      stroke.push(square);
      paint(square, stroke[0]);
    }
    last = { x, y };
  }
  element.onpointerdown = (event) => {
    [stroke, last] = [[], event];
    extend(event);
  };
  element.onpointermove = (event) => event.buttons && stroke.length && extend(event);
  element.onkeydown = (event) => {
    const square = squareOf(event.target);
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
    const step = steps[/** @type {keyof typeof steps} */ (event.key)];
    if (step) buttons[square + step]?.focus();
    else if (event.key === " " || event.key === "Enter") paint(square, square);
    else return;
    event.preventDefault();
  };
  return { element, buttons };
}
