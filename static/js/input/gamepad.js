// Controls are `Pad` and the number of a standard button, or `PadAxis`, a number and a sign.
const THRESHOLD = 0.55;
const POLL_MS = 8;
/** No thumb means anything this brief. */
const GLITCH_MS = 35;
/** A trigger passes through its middle, but only a stick stays there this long. */
const CENTRED_MS = 200;
const [UP, DOWN, LEFT, RIGHT] = ["Pad12", "Pad13", "Pad14", "Pad15"];
/** A hat is one axis that runs clockwise from -1 to 1 in eight steps, and rests beyond them. */
const HAT = [[UP], [UP, RIGHT], [RIGHT], [DOWN, RIGHT], [DOWN], [DOWN, LEFT], [LEFT], [UP, LEFT]];

const firstPad = new Promise((seen) => addEventListener("gamepadconnected", seen, { once: true }));

/**
 * @typedef {{rest: number, isHat: boolean, offCentreAt: number}} Axis
 * @typedef {{since: number, seenAt: number, isClosed: boolean, counts: boolean}} Contact
 */

/**
 * Report gamepad controls going down and up. The left stick and a hat count as the direction pad.
 * @param {object} receiver
 * @param {(control: string) => void} receiver.press
 * @param {(control: string, since: number) => void} receiver.resume After a bounce.
 * @param {(control: string) => void} receiver.release
 * @param {(slot: number) => boolean} [receiver.takesPad]
 * @param {AbortSignal} [receiver.signal]
 * @param {boolean} [receiver.isLate] What is down already was pressed for something else.
 */
export function watchGamepads({ press, resume, release, takesPad = () => true, signal, isLate }) {
  /** What each pad's axes have shown of themselves. @type {Axis[][]} */
  const axes = [];
  /** Those that are closed, or were until just now. @type {Map<string, Contact>} */
  const contacts = new Map();

  function poll() {
    const now = performance.now();
    const closed = [...navigator.getGamepads()].flatMap((pad, slot) => {
      axes[slot] = (pad && axes[slot]) ?? [];
      const controls = pad ? closedOn(pad, axes[slot], now) : [];
      return takesPad(slot) ? controls : [];
    });
    for (const [control, contact] of contacts) {
      const isClosed = closed.includes(control);
      if (contact.counts && isClosed && !contact.isClosed) resume(control, contact.since);
      if (contact.counts && !isClosed && contact.isClosed) release(control);
      contact.isClosed = isClosed;
      if (isClosed) contact.seenAt = now;
      else if (!contact.counts || now - contact.seenAt > GLITCH_MS) contacts.delete(control);
    }
    for (const control of closed) {
      if (!contacts.has(control))
        contacts.set(control, { since: now, seenAt: now, isClosed: true, counts: Boolean(isLate) });
    }
    isLate = false;
    for (const [control, contact] of contacts) {
      if (contact.counts) continue;
      // A thumb that rocks brushes the next direction, which must last to count.
      const rivals = [...contacts.keys()].filter((each) => rockerOf(each) === rockerOf(control));
      contact.counts = rivals.length === 1 || now - contact.since >= GLITCH_MS;
      if (contact.counts) press(control);
    }
  }

  firstPad.then(() => {
    const timer = setInterval(() => (signal?.aborted ? clearInterval(timer) : poll()), POLL_MS);
  });
}

/**
 * The same for controls under one thumb: the direction pad, or a pair of axes.
 * @param {string} control
 */
function rockerOf(control) {
  if (control.startsWith("PadAxis")) return Number(control.slice(7, -1)) >> 1;
  return [UP, DOWN, LEFT, RIGHT].includes(control) ? UP : control;
}

/**
 * @param {Gamepad} pad
 * @param {Axis[]} axes
 * @param {number} now
 */
function closedOn(pad, axes, now) {
  const closed = pad.buttons.flatMap(({ pressed }, index) => (pressed ? `Pad${index}` : []));
  const [x = 0, y = 0, ...others] = pad.axes.map((value, index) => {
    axes[index] ??= { rest: Math.round(value), isHat: false, offCentreAt: now };
    const axis = axes[index];
    axis.isHat ||= value > 1.1;
    if (axis.isHat) closed.push(...(HAT[Math.round((value + 1) * 3.5)] ?? []));
    if (Math.abs(value) > THRESHOLD / 2) axis.offCentreAt = now;
    if (now - axis.offCentreAt > CENTRED_MS) axis.rest = 0;
    return axis.isHat || Math.sign(value) === axis.rest ? 0 : value;
  });
  if (Math.hypot(x, y) > THRESHOLD) {
    // Up and down can drop a piece, so a slanted stick steers.
    if (Math.abs(y) > Math.abs(x) * 1.5) closed.push(y > 0 ? DOWN : UP);
    else closed.push(x > 0 ? RIGHT : LEFT);
  }
  for (const [index, value] of others.entries()) {
    if (Math.abs(value) > THRESHOLD) closed.push(`PadAxis${index + 2}${value > 0 ? "+" : "-"}`);
  }
  return closed;
}
