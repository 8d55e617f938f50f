// One key ahead. A snapshot says what each key would show, so the page can draw the first key that
// has no answer yet, and still only ever draws what the server worked out.
import { page } from "../lib/page.js";

export class Foresight {
  /** Oldest first. @type {Outgoing[]} */
  #unanswered = [];

  /**
   * @param {Outgoing} message
   * @returns {boolean} Whether it is the first in line.
   */
  sent(message) {
    return message.type !== "ping" && this.#unanswered.push(message) === 1;
  }

  /**
   * A room's news can carry a key's `ack` before the snapshot that shows it, so it ends no key.
   * @param {Incoming} message
   */
  heard({ type, ack = 0 }) {
    const endsKeys = type === "snapshot" || type === "error";
    this.#unanswered = this.#unanswered.filter(
      (each) => Number(each.seq) > ack || (each.type === "key" && !endsKeys),
    );
  }

  /** A puzzle can take seconds to prepare, and keys sent meanwhile would be spent on it unseen. */
  get awaitsDaily() {
    return this.#unanswered.some(
      (each) => each.type === "open" && page.modes[String(each.mode)]?.daily,
    );
  }

  forget() {
    this.#unanswered = [];
  }

  /** @param {Snapshot} snapshot */
  outcomeIn({ outcomes }) {
    const [first] = this.#unanswered;
    return first?.type === "key" ? outcomes?.[first.code] : undefined;
  }
}
