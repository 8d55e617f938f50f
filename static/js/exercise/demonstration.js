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
