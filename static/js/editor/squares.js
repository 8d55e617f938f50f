// A grid of clear buttons over a board, for a pointer that paints and for the arrow keys.
import { make } from "../lib/dom.js";
import { t } from "../lib/page.js";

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

  /** @param {PointerEvent} event */
  function extend({ clientX, clientY }) {
    const square = squareOf(document.elementFromPoint(clientX, clientY));
    if (square < 0 || stroke.includes(square)) return;
    stroke.push(square);
    paint(square, stroke[0]);
  }
  element.onpointerdown = (event) => {
    stroke = [];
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
