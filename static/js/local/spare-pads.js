// Presses on the gamepads that steer nobody's board, by which people say that a pad is theirs.
import { watchGamepads } from "../input/gamepad.js";

const PAD_SLOTS = 8;
const MIRROR_MS = 60; // a pad that is listed twice reports a press in both slots this soon
/** @type {Record<string, number>} */
const STEPS = { Pad12: -1, Pad14: -1, Pad13: 1, Pad15: 1 };

/**
 * A press counts once it is let go, so that it does nothing on the board that it claims.
 * @param {object} listener
 * @param {(slot: number) => boolean} listener.isSpare
 * @param {(step: number) => void} listener.stepped By the direction pad.
 * @param {(pad: import("./controllers.js").Pad, hasWoken: boolean) => void} listener.pressed
 */
export function watchSparePads({ isSpare, stepped, pressed }) {
  let last = { at: -Infinity, control: "", slots: [0], hasWoken: false };
  /** The slots whose pads came with a button down, which was only meant to wake them. */
  const waking = new Set();
  addEventListener("gamepadconnected", ({ gamepad }) => {
    if (gamepad?.buttons.some((each) => each.pressed)) waking.add(gamepad.index);
    else waking.delete(gamepad?.index);
  });
  for (let slot = 0; slot < PAD_SLOTS; slot++)
    watchGamepads({
      takesPad: (each) => each === slot && isSpare(slot),
      press(control) {
        const [at, hasWoken] = [performance.now(), waking.delete(slot)];
        const isMirror = control === last.control && at - last.at < MIRROR_MS;
        if (isMirror && !last.slots.includes(slot)) last.slots.push(slot);
        else if (!control.startsWith("PadAxis")) {
          last = { at, control, slots: [slot], hasWoken };
          if (control in STEPS) stepped(STEPS[control]);
        }
      },
      resume() {},
      release(control) {
        const [{ slots, hasWoken }, id] = [last, navigator.getGamepads()[slot]?.id];
        if (!id || slots[0] !== slot || last.control !== control || control in STEPS) return;
        last = { ...last, at: -Infinity, control: "" };
        pressed({ id, slots, isListedTwice: slots.length > 1 }, hasWoken);
      },
    });
}
