// Asking for a hint, for a game against the computer, or for a room.
import { ENTER } from "../input/actions.js";
import { page, t } from "../lib/page.js";
import { settings } from "../lib/settings.js";

/** @typedef {import("./game-page.js").GamePage} GamePage */

const OWN_LEVEL = 0;

/** @param {Snapshot} snapshot */
export const canHint = ({ status }) => status === "playing" || status === "paused";

/** @param {GamePage} game */
export async function askForHint(game) {
  const { snapshot, connection } = game;
  if (!snapshot || game.room || !canHint(snapshot)) return;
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
  return Number.isInteger(level) && level >= 1 && level <= page.topLevel ? level : OWN_LEVEL;
}

/**
 * @param {number} level
 * @returns {Outgoing}
 */
export const botOf = (level) =>
  level ? { type: "bot", level } : { type: "bot", follows_host: true };

/** @param {Member} bot */
export const levelOf = (bot) => (bot.follows_host ? OWN_LEVEL : Number(bot.bot));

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
