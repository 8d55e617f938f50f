// Asking the computer for a hint, or for a game.
import { ENTER } from "../input/actions.js";
import { byId } from "../lib/dom.js";
import { page, t } from "../lib/page.js";
import { settings } from "../lib/settings.js";

/** @typedef {import("./game-page.js").GamePage} GamePage */

/** @param {Snapshot} snapshot */
export const canHint = ({ status }) => status === "playing" || status === "paused";

/** @param {GamePage} game */
export async function askForHint(game) {
  const { snapshot, connection } = game;
  if (!snapshot || game.lobby.room || !canHint(snapshot)) return;
  if (snapshot.ranked && connection.live) {
    const question = t("With a hint, this game is unranked from here on. Take one?");
    const applies = game.untilAnotherTabPlays();
    if (!(await game.confirm(question, t("Take a hint"), { action: "hint", applies }))) return;
  }
  if (game.snapshot?.status === "paused") connection.send({ type: "key", code: ENTER });
  connection.request({ type: "hint" });
}

export function rememberedLevel() {
  const level = settings.levels[page.game];
  return Number.isInteger(level) && level >= 1 && level <= byId("bot-level").childElementCount
    ? level
    : 1;
}

let isSettingUp = false;

/**
 * Open a room with one bot, and start.
 * @param {GamePage} game
 * @returns {Promise<Incoming | null>} The answer that it ended on.
 */
export async function playTheComputer({ connection }) {
  if (isSettingUp) return null;
  isSettingUp = true;
  let answer = await connection.request({ type: "host" });
  if (answer.type !== "error") {
    answer = await connection.request({ type: "bot", level: rememberedLevel() });
    connection.send(answer.type === "error" ? { type: "leave" } : { type: "ready" });
  }
  isSettingUp = false;
  return answer;
}
