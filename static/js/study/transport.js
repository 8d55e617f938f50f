// Moving through a replay. The page keeps the time; the server says what the boards were then.
import { Connection } from "../lib/connection.js";
import { byId, setText } from "../lib/dom.js";
import { explain } from "../lib/notices.js";
import { asPerson, duration, page, t } from "../lib/page.js";

const SKIP_MS = 5000;
const FRAME_MS = 15;

const seekBar = /** @type {HTMLInputElement} */ (byId("seek"));
const speed = /** @type {HTMLSelectElement} */ (byId("speed"));

export class Transport {
  #position = 0;
  #isPlaying = true;
  /** Whether the position is the page's to say, as in playing, or the server's, as after a step. */
  #leads = true;
  /** One seek at a time, so that a slow link gets fewer frames, not later ones. */
  #isWaiting = true;
  #shown = { ms: 0, inputs: 0 };
  #tickedAt = performance.now();
  #connection;
  #seat;

  /**
   * @param {() => number} seat Whose turns a step goes by.
   * @param {(message: Incoming) => void} show
   */
  constructor(seat, show) {
    this.#seat = seat;
    this.#connection = new Connection(asPerson(`ws/replay/${page.replay}`), {
      message: (message, isFirst) => {
        if (message.type === "error") explain(message);
        if (message.type !== "frame" || this.#takeFrame(message, isFirst)) show(message);
      },
    });
    setInterval(() => this.#tick(), FRAME_MS);
    byId("pause").onclick = () => this.#setPlaying(!this.#isPlaying);
    byId("step").onclick = () => this.#step(true);
    byId("step-back").onclick = () => this.#step(false);
    seekBar.oninput = () => this.#moveTo(Number(seekBar.value));
    // Otherwise Space would press the last button that was clicked, and not pause.
    addEventListener("click", ({ detail, target }) => {
      if (detail && target instanceof Element) target.closest("button")?.blur();
    });
    addEventListener("keydown", (event) => this.#keyDown(event));
  }

  pause() {
    this.#setPlaying(false);
    this.#leads = false;
  }

  /**
   * Stop on what is shown, and ask about it or move from it.
   * @param {Outgoing} message
   */
  ask(message) {
    this.pause();
    this.#connection.request(message);
  }

  /**
   * @param {FromServer.Frame} frame
   * @param {boolean} isFirst A new socket begins at the start, wherever the page was.
   * @returns {boolean} Whether to show it.
   */
  #takeFrame({ ms, inputs }, isFirst) {
    if (isFirst && this.#shown.inputs) {
      this.#connection.send({ type: "seek", ...this.#shown });
      return false;
    }
    this.#isWaiting = false;
    this.#shown = { ms, inputs };
    if (!this.#leads) this.#showPosition(ms);
    return true;
  }

  #tick() {
    const elapsed = performance.now() - this.#tickedAt;
    this.#tickedAt += elapsed;
    if (!this.#connection.live || document.hidden) return;
    if (this.#isPlaying) this.#moveTo(this.#position + elapsed * Number(speed.value));
    const ms = Math.round(this.#position);
    if (!this.#leads || this.#isWaiting || ms === this.#shown.ms) return;
    this.#isWaiting = this.#connection.send({ type: "seek", ms });
  }

  /** @param {boolean} forward */
  #step(forward) {
    this.ask({ type: "step", forward, seat: this.#seat() });
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    if (isPlaying && this.#position >= page.ms) this.#position = 0;
    this.#isPlaying = isPlaying;
    byId("pause").toggleAttribute("data-paused", !isPlaying);
    byId("pause").setAttribute("aria-label", isPlaying ? t("Pause") : t("Play"));
  }

  /** @param {number} ms */
  #moveTo(ms) {
    this.#leads = true;
    this.#showPosition(Math.max(0, Math.min(page.ms, ms)));
    if (this.#position === page.ms) this.#setPlaying(false);
  }

  /** @param {number} ms */
  #showPosition(ms) {
    this.#position = ms;
    seekBar.value = String(ms);
    seekBar.setAttribute("aria-valuetext", duration(ms));
    setText(byId("time"), `${duration(ms)} / ${duration(page.ms)}`);
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
    if (isShortcut || /** @type {Element} */ (event.target).closest("dialog")) return;
    const skip = { ArrowLeft: -SKIP_MS, ArrowRight: SKIP_MS }[event.key];
    if (skip) this.#moveTo(this.#position + skip);
    else if (event.code === "Comma" || event.code === "Period") this.#step(event.code === "Period");
    else if (event.code === "Space" && !(event.target instanceof HTMLButtonElement))
      this.#setPlaying(!this.#isPlaying);
    else return;
    event.preventDefault();
  }
}
