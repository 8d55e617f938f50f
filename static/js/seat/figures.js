// The figures that a snapshot names, in its order, and a daily's list of the others.
import { Clock } from "../lib/clock.js";
import { all, changeDetector, make, setText } from "../lib/dom.js";
import { t } from "../lib/page.js";
import { figureTexts, lagOf, rivalText } from "./figure-words.js";

/**
 * @param {import("./view.js").SeatView} view
 * @returns {(now: Snapshot) => void}
 */
export function figureDrawer(view) {
  const { part } = view;
  const rows = new Map(all("[data-figure]", view.root).map((row) => [row.dataset.figure, row]));
  const clock = new Clock(part("time"));
  const [isNewOrder, isNewField] = [changeDetector(), changeDetector()];

  /** @param {string[]} names */
  function arrange(names) {
    const shown = names.flatMap((name) => rows.get(name) ?? []);
    for (const row of rows.values()) {
      row.hidden = !shown.includes(row);
      row.classList.toggle("main-stat", row === shown[0]);
    }
    part("stats").prepend(...shown);
  }

  return (now) => {
    const { room } = view.state;
    if (isNewOrder(now.figures)) arrange(now.figures);
    for (const [name, text] of Object.entries(figureTexts(now, room))) setText(part(name), text);
    part("split").toggleAttribute("data-ahead", (lagOf(now.splits?.at(-1)) ?? 0) < 0);
    // A board that has no clock of its own shows its round's.
    const [timed, state] = now.goal_ms === undefined ? [room, room?.phase] : [now, now.status];
    clock.set(timed?.ms ?? 0, state === "playing" && view.seat.connection.live, timed?.goal_ms);
    const field = (now.daily && now.rivals) || [];
    if (!isNewField(field)) return;
    part("field").replaceChildren(...field.map((each) => fieldRow(now.mode, each)));
    part("field").hidden = !field.length;
  };
}

/** @type {(mode: string, rival: FromServer.RivalRow) => HTMLElement} */
const fieldRow = (mode, rival) =>
  make(
    "li",
    { class: rival.you ? "you" : "" },
    make("span", { class: "place", "data-place": String(rival.place) }, String(rival.place ?? "–")),
    make("bdi", {}, rival.you ? t("You") : rival.name),
    make("strong", {}, rivalText(mode, rival)),
  );
