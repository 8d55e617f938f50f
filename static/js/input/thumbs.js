// Tetris by touch: the buttons under each thumb, and gestures on the well.
import { all } from "../lib/dom.js";
import { followDrags } from "./drag.js";

/** @typedef {import("./input.js").Input} Input */

/** A finger is no steadier on a small well, so taps and flicks are judged by cells of this size. */
const LEAST_CELL_PX = 24;
const TAP_MS = 300;
const TAP_CELLS = 0.5;
/** A flick is a lift just after this far, up or down, in this time. */
const FLICK_CELLS = 2.5;
const FLICK_MS = 150;
/** Any longer between two moves, and the finger was resting. */
const FRAME_MS = 35;
/** Enough travel to tell which way the finger is going. */
const STRIDE_CELLS = 0.3;
/** The piece follows a little early, as some travel is lost in turning a corner. */
const FOLLOW_CELLS = 0.8;

/**
 * @param {HTMLElement} root
 * @param {Input} input
 */
export function listenToPads(root, input) {
  for (const pad of all(".pad button", root)) {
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
  followDrags(area, ({ pointerType }) => {
    if (pointerType !== "mouse") input.device = "touch";
    const cell = well.offsetWidth / 10;
    const scale = Math.max(1, LEAST_CELL_PX / cell);
    const [tapCells, flickCells] = [TAP_CELLS * scale, FLICK_CELLS * scale];
    /** Where the finger was when the piece was last level with it. */
    const level = { x: 0, y: 0 };
    let stride = { x: 0, y: 0 };
    let last = { x: 0, y: 0, ms: 0 };
    /** Travel up or down since the piece last moved across. @type {{cells: number, ms: number}[]} */
    let recent = [];
    let mayBeTap = pointerType !== "mouse";
    let fallTimer = 0;
    let lastAction = "";
    /** The piece that this stroke lowers, by the locks before it. @type {number | undefined} */
    let lowered;

    /** One stroke is one press, however far it goes. @param {string} action */
    function drag(action) {
      input.tap(action, action === lastAction);
      lastAction = action;
    }

    function fall() {
      for (; last.y - level.y >= FOLLOW_CELLS; level.y++) {
        lowered ??= input.locks;
        if (input.hasSoftDrop && lowered === input.locks) drag("down");
      }
    }

    function steer() {
      while (Math.abs(last.x - level.x) >= FOLLOW_CELLS) {
        const way = Math.sign(last.x - level.x);
        drag(way > 0 ? "right" : "left");
        level.x += way;
        recent = [];
      }
    }

    return (dx, dy, ms, isOver) => {
      const [x, y] = [dx / cell, dy / cell];
      const isFast = (y - last.y) * FLICK_MS > Math.min(ms - last.ms, FRAME_MS) * flickCells;
      const isVertical = Math.abs(y - stride.y) > Math.abs(x - stride.x);
      recent = recent.filter((step) => ms - step.ms < FLICK_MS);
      if (isVertical) recent.push({ cells: y - last.y, ms });
      if (y < last.y) level.y = Math.min(level.y, y);
      last = { x, y, ms };
      mayBeTap &&= Math.hypot(x, y) < tapCells && ms < TAP_MS;
      // No stroke is quite straight, so its drift the other way does not count.
      if (Math.hypot(x - stride.x, y - stride.y) >= STRIDE_CELLS) {
        if (isVertical) level.x = x;
        else level.y += y - stride.y;
        stride = last;
      }
      const flick = isOver ? recent.reduce((sum, { cells }) => sum + cells, 0) : 0;
      clearTimeout(fallTimer);
      if (Math.abs(flick) > flickCells) return input.tap(flick > 0 ? "drop" : "hold");
      if (isOver && mayBeTap) return input.tap("rotate");
      if (mayBeTap) return;
      // What may yet be a flick waits, since a hard drop scores more for the same rows.
      if (isFast && isVertical && !isOver) fallTimer = setTimeout(fall, FLICK_MS);
      else fall();
      if (!isVertical) steer();
    };
  });
}
