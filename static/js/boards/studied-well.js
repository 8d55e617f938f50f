// A well with all that its player saw around it: hold, queue, lines and level.
import { make, partsOf, setText } from "../lib/dom.js";
import { t } from "../lib/page.js";
import { HOLD } from "./advice.js";
import { tray } from "./tray.js";
import { WELL, Well, withOutcome } from "./well.js";

const WELL_SHARE = 0.6; // of the width, as in studied.css

/** @type {(part: string, label: string) => HTMLElement} */
function labelledTray(part, label) {
  const pieces = make("div", { role: "img", "aria-label": label, "data-part": part });
  return make("div", { class: "tray" }, make("span", { class: "label" }, label), pieces);
}

/** @type {(part: string, label: string) => HTMLElement} */
const figure = (part, label) =>
  make("div", {}, make("dt", {}, label), make("dd", { "data-part": part }));

/** Its parts have the names of a seat's. */
export function studiedMarkup(plain = false) {
  const [hold, level] = [labelledTray("hold", t("Hold")), figure("level", t("Level"))];
  const table = make("table", { "data-part": "board" });
  hold.hidden = level.hidden = plain;
  return make(
    "div",
    { class: "studied" },
    make("div", {}, hold, make("dl", {}, figure("lines", t("Lines")), level)),
    make("div", {}, make("div", { class: "well", "aria-hidden": "true" }, table)),
    labelledTray("next", t("Next")),
  );
}

/**
 * @param {{shapes: Record<string, string[]>, plain: boolean}} mode
 * @returns {BoardKind}
 */
export const studiedWell = ({ shapes, plain }) => ({
  create() {
    const element = studiedMarkup(plain);
    const part = partsOf(element);
    const well = new Well(part("board"));
    const [showHold, showNext] = [tray(part("hold")), tray(part("next"))];
    /** @type {Board["draw"]} */
    function draw(view, outcome) {
      well.draw(withOutcome(view, outcome));
      showHold(view.hold ? [view.hold] : [], shapes, false);
      const isAdvised = Boolean(view.advice?.keys.includes(HOLD));
      part("hold").parentElement?.toggleAttribute("data-advised", isAdvised);
      showNext(view.next ?? [], shapes, plain);
      setText(part("lines"), view.lines ?? 0);
      setText(part("level"), view.level ?? 1);
    }
    return { element, board: { draw } };
  },
  tallness: (view) => WELL.tallness(view) * WELL_SHARE,
  empty: WELL.empty,
});
