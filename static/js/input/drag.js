/**
 * Follow one finger or mouse drag at a time, unless it begins on a control.
 * @param {HTMLElement} area
 * @param {(first: PointerEvent) => (dx: number, dy: number, ms: number, isOver: boolean) => void} begin
 */
export function followDrags(area, begin) {
  /** @type {{first: PointerEvent, since: number, report: ReturnType<typeof begin>} | null} */
  let drag = null;
  area.addEventListener("pointerdown", (first) => {
    const target = /** @type {Element} */ (first.target);
    if (target.closest("button, .card, .room") || first.button) return;
    first.stopPropagation(); // the area around may be another player's
    if (!target.closest("a")) area.setPointerCapture(first.pointerId); // which would take its click
    drag = { first, since: first.timeStamp, report: begin(first) };
  });
  area.onpointermove = area.onpointerup = (event) => {
    if (drag?.first.pointerId !== event.pointerId) return;
    const { first, since, report } = drag;
    const isOver = event.type === "pointerup";
    if (isOver) drag = null;
    const ms = event.timeStamp - since;
    report(event.clientX - first.clientX, event.clientY - first.clientY, ms, isOver);
  };
  area.onpointercancel = () => {
    drag = null;
  };
  // Otherwise Chromium starts an unseen fling, and spends the next tap on stopping it.
  area.addEventListener("touchmove", (event) => drag && event.preventDefault(), { passive: false });
}
