// How a solo game begins: an introduction, and against the clock a count, in which a held key charges.
import { ACTIONS, ENTER } from "../../input/actions.js";
import { byId, setText } from "../../lib/dom.js";
import { page } from "../../lib/page.js";
import { play } from "../../lib/sound.js";
import { conclusion, introduction } from "./occasion.js";

const BEATS = 3;
const BEAT_MS = 600;

export class Opening {
  /** Until the game has begun, which is a moment after the last beat. */
  #isCounting = false;
  #beatsLeft = 0;
  #timer = 0;
  #isIntroduced = false;
  #game;
  #onChange;

  /**
   * @param {import("../game-page.js").GamePage} game
   * @param {() => void} onChange The card may be another now.
   */
  constructor(game, onChange) {
    this.#game = game;
    this.#onChange = onChange;
  }

  get isCounting() {
    return this.#isCounting;
  }

  /**
   * @param {number} code
   * @returns {boolean} Whether the key was the opening's, and so is not to be sent.
   */
  takes(code) {
    const now = this.#game.snapshot;
    this.#isIntroduced = true;
    if (code !== ENTER) {
      const isTaken = this.#beatsLeft > 0;
      if (code === ACTIONS.pause?.code) this.stop();
      return isTaken;
    }
    if (!now || !page.modes[now.mode].timed) return false;
    if (now.status === "ready") this.#count(this.#isCounting ? 0 : BEATS);
    else if (now.finished) this.startAnew({});
    return now.status === "ready" || now.finished;
  }

  /** @param {{mode?: string, size?: number}} variant With neither, it is the same again. */
  async startAnew(variant) {
    const { timed } = page.modes[variant.mode ?? String(this.#game.snapshot?.mode)];
    const answer = await this.#game.connection.request({ type: "new", ...variant, start: !timed });
    const now = this.#game.snapshot;
    const isRankedDaily = now?.daily && now.ranked; // a new day's attempt never begins unasked
    if (answer.type !== "error" && now?.status === "ready" && !isRankedDaily) this.#count(BEATS);
  }

  /**
   * @param {Snapshot} now
   * @param {boolean} isAnotherGame
   */
  follow(now, isAnotherGame) {
    if (isAnotherGame) this.#isIntroduced = false;
    if (isAnotherGame || now.status !== "ready") this.stop();
  }

  /**
   * @param {Snapshot} now
   * @param {Card | null} card The mode's own.
   */
  cardFor(now, card) {
    if (this.#isCounting) return null;
    if (card?.figure) return conclusion(card, now);
    const isAtStart = now.status === "ready" || (now.moves === 0 && !this.#isIntroduced);
    return (isAtStart && introduction(now)) || card;
  }

  stop() {
    if (this.#isCounting) this.#show(0, false);
  }

  /** @param {number} left */
  #count(left) {
    if (!this.#game.connection.live) return;
    this.#show(left, true);
    play("tick", left ? 0 : 12);
    if (left) this.#timer = setTimeout(() => this.#count(left - 1), BEAT_MS);
    else this.#game.connection.send({ type: "key", code: ENTER });
  }

  /**
   * @param {number} left
   * @param {boolean} isCounting
   */
  #show(left, isCounting) {
    clearTimeout(this.#timer);
    [this.#beatsLeft, this.#isCounting] = [left, isCounting];
    setText(byId("countdown"), left || "");
    byId("countdown").hidden = !left;
    this.#onChange();
  }
}
