// What a player sees of the room while they play: their place, their figure and who attacks them.
import { byId, make, setText } from "../lib/dom.js";
import { page, t } from "../lib/page.js";
import { badge, dress } from "./badge.js";
import { listFigures } from "./figures.js";
import { wordsFor } from "./formats.js";

const ATTACKER_MS = 2500;

const tag = make("span");
byId("room-tag").append(badge(), tag);
let lastAttack = "";
let timer = 0;

/**
 * @param {Room} room
 * @param {Member} me
 */
export function showOwnPart(room, me) {
  dress(byId("room-tag"), me.look);
  const team = teamOf(room, me);
  const teamName = team ? t("Team B") : t("Team A");
  setText(byId("format-name"), team === null ? wordsFor(room.mode).name : teamName);
  setText(tag, standingOf(room, me));
  const { attack, roundMs } = page.modes[room.mode];
  const name = attack ? (roundMs ? "knockouts" : "sent") : "moves";
  const [lead] = listFigures({ [name]: me.figures?.[name] ?? 0 });
  const [label, value] = byId("lead-figure").children;
  setText(label, lead.label);
  setText(value, lead.text);
  showAttacker(room, me);
}

/**
 * Null in a format that has no teams.
 * @param {Room} room
 * @param {Member} [member]
 */
export const teamOf = ({ mode }, member) =>
  page.modes[mode].attack ? (member?.team ?? null) : null;

/**
 * @param {Room} room
 * @param {Member} me
 */
function standingOf({ phase, players, code, mode }, me) {
  if (phase !== "playing" || !me.in_round) return code;
  if (me.standing) return t("Place {place}", { place: me.standing });
  if (page.modes[mode].roundMs) return t("All level");
  const count = players.filter(({ status }) => status === "playing").length;
  return t("{count} left", { count });
}

/**
 * @param {Room} room
 * @param {Member} me
 */
function showAttacker({ events, players, rounds, phase }, me) {
  const attack = events.filter(({ kind, seat }) => kind === "attack" && seat === me.seat).pop();
  const sender = attack && players.find(({ seat }) => seat === attack.by);
  if (!sender || phase !== "playing" || lastAttack === `${rounds} ${attack.number}`) return;
  lastAttack = `${rounds} ${attack.number}`;
  const element = byId("attacker");
  dress(element, sender.look);
  element.replaceChildren(badge(), make("bdi", {}, sender.name), `+${attack.rows}`);
  clearTimeout(timer);
  timer = setTimeout(() => element.replaceChildren(), ATTACKER_MS);
}
