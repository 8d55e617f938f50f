// A well with all that its player saw around it: hold, queue, lines and level.
import { make, setText } from "../../lib/dom.js";
import { t } from "../../lib/page.js";
import { HOLD } from "../advice.js";
import { tray } from "./tray.js";
import { WELL, withOutcome } from "./well.js";

const WELL_SHARE = 0.6; // of the width, as in studied.css

/** @param {string} label */
function labelledTray(label) {
  const pieces = make("div", { role: "img", "aria-label": label });
  const element = make("div", { class: "tray" }, make("span", { class: "label" }, label), pieces);
  return { element, show: tray(pieces) };
}

/** @param {string} label */
function figure(label) {
  const value = make("dd");
  return { element: make("div", {}, make("dt", {}, label), value), value };
}

/**
 * @param {{shapes: Record<string, string[]>, plain?: boolean}} mode
 * @returns {BoardKind}
 */
export const studiedWell = ({ shapes, plain = false }) => ({
  create() {
    const well = WELL.create();
    const [hold, next] = [t("Hold"), t("Next")].map(labelledTray);
    const [lines, level] = [t("Lines"), t("Level")].map(figure);
    const left = make("div", {}, hold.element, make("dl", {}, lines.element, level.element));
    const element = make(
      "div",
      { class: "studied" },
      left,
      make("div", {}, well.element),
      next.element,
    );
    hold.element.hidden = level.element.hidden = plain;
    /** @type {Board["draw"]} */
    function draw(view, outcome) {
      well.board.draw(withOutcome(view, outcome));
      hold.show(view.hold ? [view.hold] : [], shapes, false);
      hold.element.toggleAttribute("data-advised", Boolean(view.advice?.keys.includes(HOLD)));
      next.show(view.next ?? [], shapes, plain);
      setText(lines.value, view.lines ?? 0);
      setText(level.value, view.level ?? 1);
    }
    return { element, board: { draw } };
  },
  tallness: (view) => WELL.tallness(view) * WELL_SHARE,
  empty: WELL.empty,
});
