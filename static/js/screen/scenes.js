// Which scene is on, and for how long.

/** What follows a round, before the standings. @type {[Scene, ms: number][]} */
const CEREMONY = [
  ["finish", 1200],
  ["winner", 4500],
];
/** How long people need to take a scene in. @type {Partial<Record<Scene, number>>} */
const READING_MS = { lobby: 0, standings: 8000, podium: 30_000 };

export class Scenes {
  /** @type {Scene} */
  current = "lobby";
  #since = 0;
  /** When the round ended, if this screen saw it being played. */
  #endedAt = -Infinity;
  #timer = 0;
  #onDue;

  /** @param {() => void} onDue Called when the scene should change without any message. */
  constructor(onDue) {
    this.#onDue = onDue;
  }

  /** Whether nothing is under way, and what is shown has been up for long enough. */
  get isAtRest() {
    return performance.now() - this.#since >= (READING_MS[this.current] ?? Infinity);
  }

  /**
   * @param {Room} room
   * @returns {boolean} Whether the scene changed.
   */
  advance(room) {
    clearTimeout(this.#timer);
    const scene = this.#choose(room);
    if (scene === this.current) return false;
    this.current = scene;
    this.#since = performance.now();
    return true;
  }

  reset() {
    clearTimeout(this.#timer);
    this.current = "lobby";
    this.#endedAt = -Infinity;
  }

  /**
   * @param {Room} room
   * @returns {Scene}
   */
  #choose({ phase, result, series, table }) {
    if (phase === "countdown") return "countdown";
    if (phase === "playing") return "round";
    if (this.current === "round") this.#endedAt = performance.now();
    let remaining = this.#endedAt - performance.now();
    for (const [scene, ms] of result ? CEREMONY : []) {
      remaining += ms;
      if (remaining <= 0) continue;
      this.#timer = setTimeout(this.#onDue, remaining);
      return scene;
    }
    if (series?.over) return "podium";
    return table.some(({ points }) => points) ? "standings" : "lobby";
  }
}
