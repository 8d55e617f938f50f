// Past this many steps a piece has stopped, so repeats slow down to spare the message limit.
const QUICK_STEPS = 20;
const SLOW_MS = 16;
const MOST_AT_ONCE = 10;

/** Repeats a step by the clock, so that equal holds give equal steps however late timers fire. */
export class Repeater {
  /** @type {(() => void) | null} */
  #step = null;
  #dueAt = 0;
  #interval = 0;
  #steps = 0;
  #timer = 0;

  /**
   * @param {() => void} step
   * @param {number} firstAt
   * @param {number} interval
   */
  start(step, firstAt, interval) {
    this.stop();
    this.#step = step;
    this.#dueAt = firstAt;
    this.#interval = interval || SLOW_MS;
    this.#steps = 0;
    this.#run();
  }

  stop() {
    clearTimeout(this.#timer);
    this.#step = null;
  }

  /** There is somewhere new to go, as after a turn or a drop. */
  quicken() {
    this.#steps = 0;
  }

  /** @param {number} until */
  postpone(until) {
    this.#dueAt = Math.max(this.#dueAt, until);
  }

  /** @param {number} now */
  catchUp(now) {
    this.#dueAt = Math.max(this.#dueAt, now - MOST_AT_ONCE * this.#interval);
    while (this.#step && this.#dueAt <= now) {
      this.#dueAt +=
        ++this.#steps < QUICK_STEPS ? this.#interval : Math.max(this.#interval, SLOW_MS);
      this.#step();
    }
  }

  #run() {
    this.catchUp(performance.now());
    if (this.#step) this.#timer = setTimeout(() => this.#run(), this.#dueAt - performance.now());
  }
}
