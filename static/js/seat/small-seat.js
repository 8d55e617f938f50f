import { Input } from "../input/input.js";
import { Connection } from "../lib/connection.js";
import { play } from "../lib/sound.js";
import { afterHearing, afterSending, EMPTY, outcomeOf } from "./state.js";

/** A player's socket, state and input, for a board that someone else draws. */
export class SmallSeat {
  state = EMPTY;
  #life = new AbortController();

  /**
   * @param {string} path
   * @param {Omit<import("../input/input.js").Receiver, "key"> & {takesKey?(code: number): boolean}} receiver
   * @param {(message?: Incoming, isFirst?: boolean) => void} changed
   */
  constructor(path, receiver, changed) {
    this.connection = new Connection(path, {
      message: (message, isFirst) => {
        this.state = afterHearing(this.state, message, isFirst);
        if (message.type === "snapshot") this.#react(message, this.state.before);
        changed(message, isFirst);
      },
      sent: (message) => {
        this.state = afterSending(this.state, message);
        if (message.type === "key") changed();
      },
      lost: () => {
        this.input.releaseAll();
        this.state = { ...this.state, unanswered: [] };
      },
    });
    this.input = new Input({
      ...receiver,
      signal: this.#life.signal,
      key: (code, isRepeat) =>
        receiver.takesKey?.(code) ||
        this.connection.send({ type: "key", code, ...(isRepeat && { repeat: true }) }),
    });
  }

  get outcome() {
    return outcomeOf(this.state);
  }

  close() {
    this.#life.abort();
    this.connection.close();
  }

  /**
   * @param {Snapshot} now
   * @param {Snapshot | null} before
   */
  #react(now, before) {
    if ((now.pieces ?? 0) > (before?.pieces ?? Infinity)) this.input.meetPiece(true);
    if ((now.lines ?? 0) > (before?.lines ?? Infinity)) play("clear");
  }
}
