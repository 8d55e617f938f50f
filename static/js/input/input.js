// Every control ends up here, and leaves as one of the protocol's key codes.

import { settings } from "../lib/settings.js";
import { wakeSound } from "../lib/sound.js";
import { ACTIONS, ALL_THE_WAY, hasSoftDrop, likelyDevice } from "./actions.js";
import { watchGamepads } from "./gamepad.js";
import { dialogIsOpen, watchKeyboard } from "./keyboard.js";
import { Repeater } from "./repeater.js";

const SLIDE_DELAY_MS = 300;
const SLIDE_REPEAT_MS = 140;
const ANSWER_MS = 500; // a lock this soon after a hard drop is that drop's, and has had its cut

/**
 * @typedef {object} Receiver
 * @property {(control: string) => string | undefined} actionOf
 * @property {() => number[]} modeKeys
 * @property {(code: number, isRepeat: boolean) => void} key
 * @property {(action: string) => void} command For an action that the page itself carries out.
 * @property {(control: string) => boolean} intercept Takes a control for an open dialog.
 * @property {(slot: number) => boolean} [takesPad] Without it, every gamepad is this player's.
 * @property {() => boolean} [isActive] Without it, that is while no dialog is open.
 * @property {typeof ACTIONS} [actions] Those of another game than the page's.
 * @property {Pick<typeof settings, "delay" | "repeat" | "softDrop" | "dasCut">} [timing]
 * @property {boolean} [isLate] It begins after its page, so a button that is down is not for it.
 * @property {AbortSignal} signal
 */

/** One player's keys, gamepad and fingers. */
export class Input {
  /** What was used last. */
  device = likelyDevice();
  locks = 0;
  /** Held controls, oldest first. @type {Map<string, {action: string, since: number}>} */
  #held = new Map();
  #across = new Repeater();
  #downward = new Repeater();
  #droppedAt = -Infinity;
  #receiver;
  #actions;
  #timing;

  /** @param {Receiver} receiver */
  constructor(receiver) {
    this.#receiver = receiver;
    this.#actions = receiver.actions ?? ACTIONS;
    this.#timing = receiver.timing ?? settings;
    this.isActive = receiver.isActive ?? (() => !dialogIsOpen());
    const { actionOf, takesPad, signal, isLate } = receiver;
    signal.addEventListener("abort", () => this.releaseAll());
    watchKeyboard(this, receiver);
    watchGamepads({
      press: (control) => {
        wakeSound();
        const action = actionOf(control);
        if (!receiver.intercept(control) && action && this.isActive()) this.press(control, action);
      },
      resume: (control, since) => {
        const action = actionOf(control);
        if (action && this.isActive()) this.#hold(control, action, since, performance.now());
      },
      release: (control) => this.release(control),
      takesPad,
      signal,
      isLate,
    });
  }

  get hasSoftDrop() {
    return hasSoftDrop(this.#receiver.modeKeys());
  }

  /**
   * Do an action once.
   * @param {string} action
   * @param {boolean} [isRepeat] It goes on with what the player began, as a drag does.
   */
  tap(action, isRepeat = false) {
    const { code } = this.#actions[action];
    if (code) this.#receiver.key(code, isRepeat);
    else this.#receiver.command(action);
    if (action === "drop" || (this.#actions[action].repeats === "fall" && !this.hasSoftDrop)) {
      this.#droppedAt = performance.now();
      this.#cut();
    }
  }

  /**
   * A new piece has come.
   * @param {boolean} followsALock
   */
  meetPiece(followsALock) {
    this.locks += Number(followsALock);
    this.#across.quicken();
    this.#downward.quicken();
    if (followsALock && performance.now() - this.#droppedAt > ANSWER_MS) this.#cut();
    this.#droppedAt = -Infinity;
  }

  /** What is held waits a moment before it moves the next piece. */
  #cut() {
    for (const repeater of this.#timing.dasCut ? [this.#across, this.#downward] : [])
      repeater.postpone(performance.now() + this.#timing.dasCut);
  }

  /**
   * @param {string} control
   * @param {string} action
   */
  press(control, action, now = performance.now()) {
    for (const repeater of [this.#across, this.#downward]) {
      repeater.catchUp(now);
      repeater.quicken();
    }
    this.device = control.startsWith("Pad")
      ? "pad"
      : control.startsWith("Touch")
        ? "touch"
        : "keys";
    this.tap(action);
    this.#hold(control, action, now, now);
  }

  /** @param {string} control */
  release(control, now = performance.now()) {
    const held = this.#held.get(control);
    const repeater = held && this.#repeaterOf(held.action);
    const rivals = [...this.#held.values()].filter((h) => this.#repeaterOf(h.action) === repeater);
    this.#held.delete(control);
    if (!repeater || rivals.pop() !== held) return;
    repeater.catchUp(now);
    repeater.stop();
    // A piece that is still steered the other way sets off again.
    const older = rivals.pop();
    if (older && this.#actions[older.action].repeats === "steer")
      this.#repeat(older.action, older.since, now);
  }

  releaseAll() {
    this.#held.clear();
    this.#across.stop();
    this.#downward.stop();
  }

  /**
   * @param {string} control
   * @param {string} action
   * @param {number} since
   * @param {number} now
   */
  #hold(control, action, since, now) {
    this.#held.delete(control);
    this.#held.set(control, { action, since });
    this.#repeat(action, since, now);
  }

  /** @param {string} action */
  #repeaterOf(action) {
    const { repeats } = this.#actions[action];
    if (repeats === "fall") return this.hasSoftDrop ? this.#downward : null;
    return repeats ? this.#across : null;
  }

  /**
   * @param {string} action
   * @param {number} since When its control went down.
   * @param {number} now
   */
  #repeat(action, since, now) {
    const repeater = this.#repeaterOf(action);
    const { code = 0, repeats } = this.#actions[action];
    let [delay, interval] = [this.#timing.delay, this.#timing.repeat];
    if (repeats === "slide") [delay, interval] = [SLIDE_DELAY_MS, SLIDE_REPEAT_MS];
    if (repeater === this.#downward) delay = interval = this.#timing.softDrop;
    const step = () => this.#receiver.key(interval ? code : ALL_THE_WAY[code], true);
    repeater?.start(step, Math.max(since + delay, now + (since < now ? interval : 0)), interval);
  }
}
