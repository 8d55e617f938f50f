// The computer's levels, as a player picks them.
import { page } from "../lib/page.js";
import { settings } from "../lib/settings.js";

const OWN_LEVEL = 0;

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
