// Bots in the lobby: seating one, and the next level after a win.
import { byId, setText } from "../lib/dom.js";
import { page, t } from "../lib/page.js";
import { changeSettings, settings } from "../lib/settings.js";

const picker = /** @type {HTMLSelectElement} */ (byId("bot-level"));
const TOP_LEVEL = picker.length;

export function rememberedLevel() {
  const level = settings.levels[page.game];
  return Number.isInteger(level) && level >= 1 && level <= TOP_LEVEL ? level : 1;
}

/**
 * The bot to move on from: the only rival of a player who has just beaten it.
 * @param {Room} room
 */
function beatenBot({ players, you, host, phase }) {
  const me = players[you ?? -1];
  const [rival, ...others] = players.filter((each) => each !== me && !each.left);
  const hasWon = phase === "finished" && you === host && me?.place === 1 && rival?.place === 2;
  return hasWon && !others.length && rival.bot && rival.bot < TOP_LEVEL ? rival : undefined;
}

/**
 * @param {(message: Outgoing) => Promise<Incoming>} request
 * @returns {(room: Room) => void}
 */
export function botControls(request) {
  /** @param {number} level */
  async function seat(level) {
    const isSeated = (await request({ type: "bot", level })).type !== "error";
    if (isSeated) changeSettings({ levels: { ...settings.levels, [page.game]: level } });
    return isSeated;
  }

  const nextLevel = byId("next-level");
  picker.value = String(rememberedLevel());
  byId("seat-bot").onclick = () => seat(Number(picker.value));
  return (room) => {
    const beaten = beatenBot(room);
    const level = (beaten?.bot ?? 0) + 1;
    byId("add-bot").hidden = room.you !== room.host;
    nextLevel.hidden = !beaten;
    if (!beaten) return;
    setText(nextLevel, t("Try level {level}", { level }));
    nextLevel.onclick = async () => {
      nextLevel.hidden = true;
      picker.value = String(level);
      const isRemoved = (await request({ type: "remove", id: beaten.id })).type !== "error";
      if (isRemoved && (await seat(level))) request({ type: "ready" });
    };
  };
}
