// Asking for a hint, for a game against the computer, or for a room.
import { ENTER } from "../input/actions.js";
import { page, t } from "../lib/page.js";
import { botOf, rememberedLevel } from "../members/bots.js";

/** @typedef {import("./game-page.js").GamePage} GamePage */

/** @param {Snapshot} snapshot */
export const canHint = ({ status }) => status === "playing" || status === "paused";

/** @param {GamePage} game */
export async function askForHint(game) {
  const { snapshot, connection } = game;
  if (!snapshot || game.room || !canHint(snapshot)) return;
  if (snapshot.duel && !(await game.duel?.mayEnd(t("Take a hint")))) return;
  if (snapshot.ranked && connection.live) {
    const question = t("With a hint, this game is unranked from here on. Take one?");
    const applies = game.untilAnotherTabPlays();
    if (!(await game.confirm(question, t("Take a hint"), { action: "hint", applies }))) return;
  }
  if (game.snapshot?.status === "paused") connection.send({ type: "key", code: ENTER });
  connection.request({ type: "hint" });
}

/**
 * A room for friends starts gently.
 * @param {GamePage} game
 */
export const hostFriends = ({ connection }) =>
  connection.request({ type: "host", mode: page.friendlyFormat, balance: true });

/**
 * Open a room with one bot, and start.
 * @param {GamePage} game
 * @returns {Promise<Incoming | null>} The answer that it ended on.
 */
export const playTheComputer = ({ connection, lobby }) =>
  lobby.hideDuring(async () => {
    const hosted = await connection.request({ type: "host" });
    if (hosted.type === "error") return hosted;
    const seated = await connection.request(botOf(rememberedLevel()));
    await connection.request(seated.type === "error" ? { type: "leave" } : { type: "ready" });
    return seated;
  });
