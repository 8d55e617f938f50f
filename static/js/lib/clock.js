import { setText } from "./dom.js";
import { duration } from "./page.js";

/** Shows the server's clock, and keeps it moving between messages. */
export class Clock {
  #ms = 0;
  #heardAt = 0;
  #running = false;
  /** @type {number | null} */
  #goal = null;
  #timer = 0;
  #element;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
  }

  /**
   * @param {number} ms
   * @param {boolean} running
   * @param {number | null} [goal] Count down to this, not up from zero.
   */
  set(ms, running, goal = null) {
    if (ms !== this.#ms || running !== this.#running) this.#heardAt = performance.now();
    this.#ms = ms;
    this.#running = running;
    this.#goal = goal;
    this.#show();
  }

  stop() {
    this.#running = false;
  }

  #show() {
    const ms = this.#ms + (this.#running ? performance.now() - this.#heardAt : 0);
    setText(this.#element, duration(this.#goal ? Math.max(0, this.#goal - ms + 999) : ms));
    clearTimeout(this.#timer);
    if (this.#running && this.#element.isConnected)
      this.#timer = setTimeout(() => this.#show(), 100);
  }
}
