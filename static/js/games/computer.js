// Asking the computer for a hint, or for a game.
import { ENTER } from "../input/actions.js";
import { t } from "../lib/page.js";
import { rememberedLevel } from "../room/bots.js";

/** @typedef {import("./game-page.js").GamePage} GamePage */

/** @param {Snapshot} snapshot */
export const canHint = ({ status }) => status === "playing" || status === "paused";

/** @param {GamePage} game */
export async function askForHint(game) {
  const { snapshot, connection } = game;
  if (!snapshot || game.lobby.room || !canHint(snapshot)) return;
  if (snapshot.ranked && connection.live) {
    const question = t("With a hint, this game is unranked from here on. Take one?");
    // Another tab may open a different game while the question stands.
    const applies = () =>
      game.snapshot?.mode === snapshot.mode && game.snapshot.size === snapshot.size;
    if (!(await game.confirm(question, t("Take a hint"), { action: "hint", applies }))) return;
  }
  if (game.snapshot?.status === "paused") connection.send({ type: "key", code: ENTER });
  connection.request({ type: "hint" });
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
