// Bots in the lobby: seating one, and the next level after a win.
import { rememberedLevel } from "../games/computer.js";
import { byId, setText } from "../lib/dom.js";
import { page, t } from "../lib/page.js";
import { changeSettings, settings } from "../lib/settings.js";

const picker = /** @type {HTMLSelectElement} */ (byId("bot-level"));
const TOP_LEVEL = picker.length;

/**
 * The bot that is this page's player's only rival, if there is one.
 * @param {Room} room
 */
function opponentIn({ players, you }) {
  const [rival, ...others] = players.filter((each, index) => index !== you && !each.left);
  return rival?.bot && !others.length ? { ...rival, bot: rival.bot } : undefined;
}

/**
 * @param {(message: Outgoing) => Promise<Incoming>} request
 * @returns {(room: Room) => void}
 */
export function botControls(request) {
  const nextLevel = byId("next-level");
  /** After a round against one bot, the picker is that bot's. @type {ReturnType<typeof opponentIn>} */
  let opponent;

  /** @param {number} level */
  async function changeOpponent(level) {
    const id = opponent?.id;
    opponent = undefined;
    if (!id || (await request({ type: "remove", id })).type === "error") return false;
    return (await request({ type: "bot", level })).type !== "error";
  }

  picker.value = String(rememberedLevel());
  picker.onchange = () => changeOpponent(Number(picker.value));
  byId("seat-bot").onclick = () => request({ type: "bot", level: Number(picker.value) });
  nextLevel.onclick = async () => {
    if (opponent && (await changeOpponent(opponent.bot + 1))) request({ type: "ready" });
  };
  return (room) => {
    const rival = opponentIn(room);
    if (rival && room.phase === "countdown" && rival.bot !== rememberedLevel())
      changeSettings({ levels: { ...settings.levels, [page.game]: rival.bot } });
    opponent = room.rounds ? rival : undefined;
    if (opponent && picker.value !== String(opponent.bot)) picker.value = String(opponent.bot);
    const isBeaten = room.players[room.you ?? -1]?.place === 1 && opponent?.place === 2;
    const level = (opponent?.bot ?? 0) + 1;
    byId("add-bot").hidden = room.you !== room.host;
    nextLevel.hidden = !isBeaten || level > TOP_LEVEL;
    setText(nextLevel, t("Try level {level}", { level }));
  };
}
