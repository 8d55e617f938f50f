import { play } from "../lib/sound.js";
import { startsWithoutMe } from "./scene.js";

const TICK_MS = 100;

/** The seconds until a room's round starts, kept moving between messages. */
export class Countdown {
  #timer = 0;
  #digits = "";
  #show;

  /**
   * @param {(digits: string, seconds?: number) => void} show `digits` are the last seconds, for
   *   those whom they concern. `seconds` is there whenever a start is settled.
   */
  constructor(show) {
    this.#show = show;
  }

  /** @param {Room | null} room */
  follow(room) {
    const startsAt = performance.now() + (room?.starts_in ?? 0);
    const isSettled = room?.starts_in !== undefined;
    const tick = () => {
      const seconds = Math.max(1, Math.ceil((startsAt - performance.now()) / 1000));
      const digits = room?.phase === "countdown" && !startsWithoutMe(room) ? String(seconds) : "";
      if (digits && digits !== this.#digits) play("tick");
      this.#digits = digits;
      this.#show(digits, isSettled ? seconds : undefined);
    };
    this.stop();
    if (isSettled) this.#timer = setInterval(tick, TICK_MS);
    tick();
  }

  stop() {
    clearInterval(this.#timer);
  }
}
