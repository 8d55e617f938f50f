import { byId, setText } from "../lib/dom.js";
import { t } from "../lib/page.js";

/** The controls of a pasted fumen: its pages, and the comment on each. */
export class GuideControls {
  /** The page that is shown, if any. @type {FromRoute.Page | null} */
  page = null;
  #slider = /** @type {HTMLInputElement} */ (byId("page"));

  /** @param {(number: number) => void} turnTo */
  constructor(turnTo) {
    const slider = this.#slider;
    /** @param {number} by */
    const step = (by) => {
      const before = slider.value;
      slider.stepUp(by);
      if (slider.value !== before) turnTo(slider.valueAsNumber);
    };
    slider.oninput = () => turnTo(slider.valueAsNumber);
    byId("page-back").onclick = () => step(-1);
    byId("page-on").onclick = () => step(1);
    addEventListener("keydown", ({ key, target, altKey }) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const isTaken = /** @type {Element} */ (target).closest("input, select, dialog, #drawing");
      if (by && this.page && !isTaken && !altKey) step(by);
    });
  }

  /** @param {FromRoute.Page | null} page */
  show(page) {
    const hasTask = Boolean(page?.has_task);
    this.page = page;
    byId("guide").hidden = !(page && (hasTask || page.count > 1 || page.comment));
    byId("task-row").hidden = !hasTask;
    byId("play-position").classList.toggle("primary", !hasTask);
    setText(byId("play-label"), hasTask ? t("Play freely") : t("Play"));
    if (!page) return;
    const { number, count, comment, breaks_off } = page;
    Object.assign(this.#slider, { max: count, value: number });
    byId("pager").hidden = count === 1;
    byId("breaks-off").hidden = !(breaks_off && number === count);
    setText(byId("page-number"), t("Page {number} of {count}", { number, count }));
    setText(byId("comment"), comment);
  }
}
