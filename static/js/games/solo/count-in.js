// The count before a game against the clock. The queue is in view, and a held key charges.
import { byId, setText } from "../../lib/dom.js";
import { play } from "../../lib/sound.js";

const BEATS = 3;
const BEAT_MS = 600;

export class CountIn {
  /** Until the game has begun, which is a moment after the last beat. */
  isRunning = false;
  beatsLeft = 0;
  #timer = 0;
  #onChange;
  #go;

  /**
   * @param {() => void} go
   * @param {() => void} onChange
   */
  constructor(go, onChange) {
    this.#go = go;
    this.#onChange = onChange;
  }

  /** Asked again, it skips the rest. */
  start() {
    this.#count(this.isRunning ? 0 : BEATS);
    this.isRunning = true;
    this.#onChange();
  }

  stop() {
    if (!this.isRunning) return;
    clearTimeout(this.#timer);
    this.isRunning = false;
    this.beatsLeft = 0;
    show("");
    this.#onChange();
  }

  /** @param {number} left */
  #count(left) {
    clearTimeout(this.#timer);
    this.beatsLeft = left;
    show(String(left || ""));
    play("tick", left ? 0 : 12);
    if (left) this.#timer = setTimeout(() => this.#count(left - 1), BEAT_MS);
    else this.#go();
  }
}

/** @param {string} text */
function show(text) {
  setText(byId("countdown"), text);
  byId("countdown").hidden = !text;
}
