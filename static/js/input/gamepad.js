const STICK_THRESHOLD = 0.55;
const POLL_MS = 8;

/**
 * Report gamepad buttons going down and up. The left stick counts as the direction pad.
 * @param {(control: string, isDown: boolean) => void} report
 */
export function watchGamepads(report) {
  /** @type {Set<number>} */
  let before = new Set();

  function poll() {
    /** @type {Set<number>} */
    const now = new Set();
    for (const pad of navigator.getGamepads()) {
      if (!pad) continue;
      for (const [index, { pressed }] of pad.buttons.entries()) if (pressed) now.add(index);
      const [x = 0, y = 0] = pad.axes;
      const direction = Math.abs(x) > Math.abs(y) ? 14 + Number(x > 0) : 12 + Number(y > 0);
      if (Math.hypot(x, y) > STICK_THRESHOLD) now.add(direction);
    }
    for (const index of before) if (!now.has(index)) report(`Pad${index}`, false);
    for (const index of now) if (!before.has(index)) report(`Pad${index}`, true);
    before = now;
  }

  addEventListener("gamepadconnected", () => setInterval(poll, POLL_MS), { once: true });
}
