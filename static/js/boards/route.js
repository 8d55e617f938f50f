// A way to a piece's place, in the player's own keys, gamepad buttons or gestures.
import { ACTIONS, controlFor, likelyDevice } from "../input/actions.js";
import { make } from "../lib/dom.js";
import { t } from "../lib/page.js";

/** By key code: the action, its gesture, and for a key that is held down, how far it goes. */
const STEPS = /** @type {Record<number, [action: string, gesture: string, howFar?: string]>} */ ({
  37: ["left", t("Drag left")],
  39: ["right", t("Drag right")],
  36: ["left", t("Drag left"), t("to the wall")],
  35: ["right", t("Drag right"), t("to the wall")],
  38: ["rotate", t("Tap")],
  88: ["rotate", t("Tap")],
  90: ["rotateBack", "↺"],
  34: ["down", t("Drag down"), t("to the floor")],
  32: ["drop", t("Flick down")],
  67: ["hold", t("Flick up")],
});

/**
 * Each step as what to press and what that does. A key that comes again is counted.
 * @param {number[]} keys
 * @param {Device} device
 * @returns {{press: string, times: number, caption: string}[]}
 */
function describeRoute(keys, device) {
  const firsts = [...keys.keys()].filter((index) => keys[index] !== keys[index - 1]);
  return firsts.map((index, n) => {
    const [action, gesture, howFar] = STEPS[keys[index]];
    const { label } = ACTIONS[action];
    const times = (firsts[n + 1] ?? keys.length) - index;
    return {
      press: device === "touch" ? gesture : controlFor(action, device),
      times,
      caption: howFar ?? label,
    };
  });
}

/**
 * @param {number[]} keys
 * @param {Device} [device]
 */
export function routeSteps(keys, device = likelyDevice()) {
  const steps = describeRoute(keys, device).map(({ press, times, caption }) =>
    make("span", {}, make("b", {}, times > 1 ? `${press} ×${times}` : press), " ", caption, " "),
  );
  return make("span", { class: "route" }, ...steps);
}
