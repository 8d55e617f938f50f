import { describeHint } from "../boards/advice.js";
import { actionOf, ENTER } from "../input/actions.js";
import { Input } from "../input/input.js";
import { Connection } from "../lib/connection.js";
import { explain, speak } from "../lib/notices.js";
import { page } from "../lib/page.js";
import { Opening } from "./opening.js";
import { afterHearing, afterSending, awaitsDaily, EMPTY } from "./state.js";

/** @typedef {import("./state.js").SeatState} SeatState */
/** @typedef {import("./view.js").SeatView} SeatView */

/**
 * What the page around a seat adds to it. Without any, it has the player's own controls.
 * @typedef {Partial<import("../input/input.js").Receiver> & Hooks} Surroundings
 * @typedef {object} Hooks
 * @property {(code: number) => boolean} [takesKey]
 * @property {(message: Incoming, isFirst: boolean, earlier: SeatState) => void} [heard]
 */

/** One player on a page: a connection, an input, a state, and the view that shows it. */
export class Seat {
  state = EMPTY;
  /** The view to come back to, if it has one of its own. @type {SeatView | null} */
  home = null;
  /** @type {SeatView | null} */
  view = null;
  #life = new AbortController();
  #around;

  /**
   * @param {string} path Of its socket.
   * @param {Surroundings} around
   */
  constructor(path, around) {
    const { signal } = this.#life;
    this.#around = around;
    this.connection = new Connection(path, {
      message: (message, isFirst) => this.#hear(message, isFirst),
      sent: (message) => this.update(afterSending(this.state, message)),
      lost: () => {
        this.input.releaseAll();
        this.update({ unanswered: [], beatsLeft: null });
      },
    });
    this.input = new Input({
      actionOf,
      command() {},
      intercept: () => false,
      ...around,
      modeKeys: () => page.modes[String(this.state.snapshot?.mode)]?.keys ?? [],
      key: (code, isRepeat) => this.#key(code, isRepeat),
      signal,
    });
    this.opening = new Opening(this);
    addEventListener("settings", () => this.draw(), { signal });
  }

  show(view = this.home) {
    if (view === this.view) return;
    this.view = view;
    this.draw();
  }

  /** @param {Partial<SeatState>} changes */
  update(changes) {
    if (changes === this.state) return;
    this.state = { ...this.state, ...changes };
    this.draw();
  }

  draw() {
    this.view?.draw();
  }

  /** The player's attention is elsewhere, so nothing should move. */
  stepAway() {
    this.input.releaseAll();
    this.update({ beatsLeft: null });
    if (this.state.snapshot?.status === "playing") this.connection.send({ type: "pause" });
  }

  close() {
    this.#life.abort();
    this.connection.close();
  }

  /**
   * @param {number} code
   * @param {boolean} isRepeat
   */
  #key(code, isRepeat) {
    if (this.#around.takesKey?.(code)) return;
    if (code === ENTER && this.view?.face.revealsResult?.()) return;
    if (!(awaitsDaily(this.state) || this.opening.takes(code)))
      this.connection.send({ type: "key", code, ...(isRepeat && { repeat: true }) });
  }

  /**
   * @param {Incoming} message
   * @param {boolean} isFirst
   */
  #hear(message, isFirst) {
    const earlier = this.state;
    this.state = afterHearing(earlier, message, isFirst);
    if (message.type === "snapshot") this.view?.react(message, this.state.before);
    else if (message.type === "hint") speak(describeHint(message));
    else if (message.type === "error") explain(message);
    if (this.state !== earlier) this.draw();
    this.#around.heard?.(message, isFirst, earlier);
  }
}
