/** Keeps the display on. Browsers offer that only on https and localhost, and may refuse. */
export class Wakefulness {
  #isWanted = false;
  /** One change at a time, so that no lock is left behind. @type {Promise<WakeLockSentinel | void>} */
  #lock = Promise.resolve();

  constructor() {
    // A hidden page loses its lock, and Safari may grant one only at a touch.
    for (const type of ["visibilitychange", "pointerup"])
      document.addEventListener(type, () => this.#settle());
  }

  /** @param {boolean} isWanted */
  want(isWanted) {
    if (isWanted === this.#isWanted) return;
    this.#isWanted = isWanted;
    this.#settle();
  }

  #settle() {
    this.#lock = this.#lock
      .then(async (lock) => {
        if (!this.#isWanted) return lock?.release();
        return lock && !lock.released ? lock : navigator.wakeLock?.request("screen");
      })
      .catch(() => {});
  }
}
