// A click counts only on the control that it was aimed at, not on what came under the pointer.

const SETTLE_MS = 450;
const NEAR_PX = 48;

/** The last press, and the control that it was meant for. */
let last = { x: 0, y: 0, at: -Infinity, aim: /** @type {Element | null} */ (null) };
let cardChangedAt = -Infinity;

/** @param {EventTarget | null} target */
function controlAt(target) {
  if (!(target instanceof Element)) return null;
  return target.closest("label") ?? target.closest("a, button, input, select, dialog");
}

/** @param {PointerEvent} event */
function notePress({ clientX: x, clientY: y, target, pointerType }) {
  const [control, now] = [controlAt(target), performance.now()];
  const isAgain = now - last.at < SETTLE_MS && Math.hypot(x - last.x, y - last.y) < NEAR_PX;
  const isUncovered =
    control !== last.aim && control === controlAt(document.elementFromPoint(last.x, last.y));
  // A thumb that is playing cannot stop in time for a game that ends.
  const isTooSoon = pointerType === "touch" && now - cardChangedAt < SETTLE_MS;
  const isStray = (isAgain && isUncovered) || (isTooSoon && Boolean(control?.closest("#card")));
  last = { x, y, at: now, aim: isStray ? null : control };
}

/** @param {MouseEvent} event */
function judgeClick(event) {
  const control = controlAt(event.target);
  const isByPointer = event.detail > 0 && performance.now() - last.at < SETTLE_MS;
  if (!control || !isByPointer || control === last.aim) return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("pointerdown", notePress, true);
addEventListener("pointerup", () => (last.at = performance.now()), true);
addEventListener("keydown", () => (last.at = -Infinity), true);
addEventListener("click", judgeClick, true);

const card = document.getElementById("card");
const noteCard = () =>
  (cardChangedAt = card?.querySelector(".figure") ? performance.now() : -Infinity);
if (card) new MutationObserver(noteCard).observe(card, { childList: true });
