// Tetris by touch: the buttons under each thumb, and gestures on the well.
import { all } from "../dom.js";
import { hasSoftDrop } from "./actions.js";
import { followDrags } from "./drag.js";

/** @typedef {import("./input.js").Input} Input */

const TAP_MS = 300;
const FLICK_MS = 250;
const FLICK_CELLS = 2.5;

/** @param {Input} input */
export function listenToPads(input) {
  for (const pad of all(".pad button")) {
    const action = String(pad.dataset.action);
    let touchedAt = -Infinity;
    pad.onpointerdown = (event) => {
      event.preventDefault();
      pad.setPointerCapture(event.pointerId);
      pad.toggleAttribute("data-held", true);
      input.press(`Touch${action}`, action);
    };
    pad.onpointerup = pad.onpointercancel = (event) => {
      touchedAt = event.timeStamp;
      pad.toggleAttribute("data-held", false);
      input.release(`Touch${action}`);
    };
    // A keyboard or a screen reader clicks with no pointer going down.
    pad.onclick = ({ timeStamp }) => {
      if (timeStamp - touchedAt > TAP_MS) input.tap(action);
    };
    pad.oncontextmenu = (event) => event.preventDefault();
  }
}

/**
 * Drag to move or to drop softly, tap to rotate, flick down to drop, and flick up to hold.
 * @param {HTMLElement} area
 * @param {HTMLElement} well
 * @param {Input} input
 */
export function listenForGestures(area, well, input) {
  followDrags(area, () => {
    const cell = well.offsetWidth / 10;
    let [columns, rows, farthest] = [0, 0, 0];
    return (dx, dy, ms, isOver) => {
      const [x, y] = [dx / cell, dy / cell];
      farthest = Math.max(farthest, Math.hypot(x, y));
      // A flick is never quite straight, and must not shift the piece on its way.
      const isVertical = !columns && Math.abs(y) > Math.abs(x) * 1.5;
      for (; !isVertical && x - columns >= 1; columns++) input.tap("right");
      for (; !isVertical && x - columns <= -1; columns--) input.tap("left");
      if (ms > FLICK_MS && hasSoftDrop()) for (; y - rows >= 1; rows++) input.tap("down");
      if (!isOver) return;
      if (farthest < 0.5 && ms < TAP_MS) input.tap("rotate");
      else if (isVertical && y < -FLICK_CELLS) input.tap("hold");
      else if (isVertical && y > FLICK_CELLS && !rows) input.tap("drop");
    };
  });
}
