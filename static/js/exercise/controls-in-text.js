// A lesson's words name actions, as in {drop}. Each is shown as the player's own key or gesture.
import { controlFor } from "../input/actions.js";
import { make } from "../lib/dom.js";
import { page, t } from "../lib/page.js";

/** @type {Record<string, string>} */
const GESTURES = {
  2048: {
    move: t("Swipe"),
    left: `${t("Swipe")} ←`,
    right: `${t("Swipe")} →`,
    up: `${t("Swipe")} ↑`,
    down: `${t("Swipe")} ↓`,
  },
  tetris: {
    move: t("Drag"),
    left: t("Drag left"),
    right: t("Drag right"),
    down: t("Drag down"),
    rotate: t("Tap"),
    rotateBack: "↺",
    drop: t("Flick down"),
    hold: t("Flick up"),
  },
}[page.game];

const MOVES = page.game === "2048" ? ["left", "up", "right", "down"] : ["left", "right"];

/**
 * @param {string} action
 * @param {Device} device
 */
function controlText(action, device) {
  if (device === "touch") return GESTURES[action];
  if (action === "move" && device === "pad") return t("Pad arrows");
  return (action === "move" ? MOVES : [action]).map((each) => controlFor(each, device)).join(" ");
}

/**
 * @param {string} text
 * @param {Device} device
 */
export const withControls = (text, device) =>
  text
    .split(/\{(\w+)\}/)
    .map((part, index) => (index % 2 ? make("b", {}, controlText(part, device)) : part));
