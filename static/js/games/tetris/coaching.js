// What is written in the well: a hint's keys, or the shorter keys after a finesse fault.
import { changeDetector, make } from "../../lib/dom.js";
import { t } from "../../lib/page.js";
import { settings } from "../../lib/settings.js";
import { routeSteps } from "./route.js";

const DROP = 32;

/**
 * @param {import("../../seat/seat.js").Seat} seat
 * @returns {() => void}
 */
export function coachingDrawer(seat) {
  const element = make("p", { class: "route-over-well", "data-part": "route", role: "status" });
  const isNew = changeDetector();
  seat.part("tip").before(element);
  return () => {
    const { advice, fault } = seat.state;
    const shown = !advice && settings.finesse !== "off" && fault;
    const keys = shown ? [...shown.keys, DROP] : advice?.keys;
    const { device } = seat.input;
    if (!isNew([keys, shown, device])) return;
    const words = shown ? t("Presses: {count}. A shorter way:", { count: shown.presses }) : "";
    element.replaceChildren(...(keys ? [words, routeSteps(keys, device)] : []));
  };
}
