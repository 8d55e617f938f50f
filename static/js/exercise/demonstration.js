import { sleep } from "../lib/api.js";

const LOOK_MS = 900; // at a hint, before its keys are pressed
const KEY_MS = 350;

/** Show me: the exercise starts again, and the page follows the hints at a pace to watch. */
export class Demonstration {
  /** Stands for the one under way. @type {object | null} */
  #run = null;
  #seat;

  /** @param {import("../seat/seat.js").Seat} seat */
  constructor(seat) {
    this.#seat = seat;
  }

  get isUnderWay() {
    const exercise = this.#seat.state.snapshot?.exercise;
    return Boolean(this.#run && exercise?.shown && !exercise.verdict);
  }

  /**
   * One that a reload or a lost connection cut short becomes the player's own try.
   * @returns {boolean} Whether it was such a one.
   */
  dropIfOrphaned() {
    const { snapshot, unanswered } = this.#seat.state;
    const exercise = snapshot?.exercise;
    if (this.#run || unanswered.length || !exercise?.shown || exercise.verdict) return false;
    this.#seat.connection.request({ type: "exercise", id: exercise.id });
    return true;
  }

  /** @param {string} id */
  async play(id) {
    const { connection } = this.#seat;
    const run = {};
    const goesOn = () => this.#run === run && this.isUnderWay;
    this.#run = run;
    await connection.request({ type: "exercise", id, shown: true });
    while (goesOn()) {
      const hint = await connection.request({ type: "hint" });
      if (hint.type !== "hint") break;
      await sleep(LOOK_MS);
      for (const code of hint.keys) {
        if (goesOn()) await connection.request({ type: "key", code });
        await sleep(KEY_MS);
      }
    }
    if (this.#run === run) this.#run = null;
  }
}
