// What is written in the well: a hint's keys, or the shorter keys after a finesse fault.

import { routeSteps } from "../../boards/route.js";
import { changeDetector, make } from "../../lib/dom.js";
import { t } from "../../lib/page.js";
import { settings } from "../../lib/settings.js";

const DROP = 32;

/**
 * @param {import("../view.js").SeatView} view
 * @returns {() => void}
 */
export function coachingDrawer(view) {
  const element = make("p", { class: "route-over-well", "data-part": "route", role: "status" });
  const isNew = changeDetector();
  view.part("tip").before(element);
  return () => {
    const { advice, fault } = view.state;
    const shown = !advice && settings.finesse !== "off" && fault;
    const keys = shown ? [...shown.keys, DROP] : advice?.keys;
    const { device } = view.input;
    if (!isNew([keys, shown, device])) return;
    const words = shown ? t("Presses: {count}. A shorter way:", { count: shown.presses }) : "";
    element.replaceChildren(...(keys ? [words, routeSteps(keys, device)] : []));
  };
}
