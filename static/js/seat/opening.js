import { ACTIONS, ENTER } from "../input/actions.js";
import { page } from "../lib/page.js";
import { play } from "../lib/sound.js";

const BEATS = 3;
const BEAT_MS = 600;

/** How a solo game begins: against the clock with a count, in which a held key charges. */
export class Opening {
  #timer = 0;
  #seat;

  /** @param {import("./seat.js").Seat} seat */
  constructor(seat) {
    this.#seat = seat;
  }

  /**
   * @param {number} code
   * @returns {boolean} Whether the key was the opening's, and so is not to be sent.
   */
  takes(code) {
    const { snapshot: now, beatsLeft, isIntroduced } = this.#seat.state;
    if (!isIntroduced) this.#seat.update({ isIntroduced: true });
    if (code === ACTIONS.pause?.code) this.#seat.update({ beatsLeft: null });
    if (code !== ENTER) return Boolean(beatsLeft);
    if (!now || !page.modes[now.mode].timed) return false;
    if (now.status === "ready") this.#count(beatsLeft === null ? BEATS : 0);
    else if (now.finished) this.startAnew({});
    return now.status === "ready" || now.finished;
  }

  /** @param {{mode?: string, size?: number}} variant With neither, it is the same again. */
  async startAnew(variant) {
    const seat = this.#seat;
    const { timed } = page.modes[variant.mode ?? String(seat.state.snapshot?.mode)];
    const answer = await seat.connection.request({ type: "new", ...variant, start: !timed });
    const now = seat.state.snapshot;
    const isRankedDaily = now?.daily && now.ranked; // a new day's attempt never begins unasked
    if (answer.type !== "error" && now?.status === "ready" && !isRankedDaily) this.#count(BEATS);
  }

  /** @param {number} beatsLeft */
  #count(beatsLeft) {
    const seat = this.#seat;
    if (!seat.connection.live) return;
    clearTimeout(this.#timer);
    seat.update({ beatsLeft });
    play("tick", beatsLeft ? 0 : 12);
    const beat = () => seat.state.beatsLeft && this.#count(beatsLeft - 1);
    if (beatsLeft) this.#timer = setTimeout(beat, BEAT_MS);
    else seat.connection.send({ type: "key", code: ENTER });
  }
}
