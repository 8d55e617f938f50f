// What a member sees between rounds. Nothing here touches the page.
import { page } from "../lib/page.js";
import { ownMember } from "../seat/state.js";

/**
 * @typedef {"lobby" | "result" | "duel"} RoomScene A duel is the result against one computer.
 * @typedef {{replay: string, scene: "lobby" | "result"}} Choice The player's, about one result.
 */

/**
 * Whether the round that is about to start, or to resume, leaves this page's player out.
 * @param {Room} room
 */
export const startsWithoutMe = (room) =>
  room.phase === "countdown" && ownMember(room)?.starting === false;

/** @param {Room} room */
export const countHere = ({ players }) =>
  players.filter(({ left, away, sitting_out }) => !(left || away || sitting_out)).length;

/**
 * Whom the next round waits for.
 * @param {Room} room
 */
export const missingIn = ({ players }) =>
  players.filter((each) => !(each.left || each.sitting_out || each.bot || each.starting));

/**
 * The players whose boards a page draws. Of a large field, the server sends only a few.
 * @param {Room | null} room
 */
export function drawnIn(room) {
  const all = room?.players.filter((each) => each.in_round || each.starting) ?? [];
  const drawn = all.filter(({ board }) => board !== null);
  if (drawn.length === all.length) return all;
  return drawn.sort((a, b) => (a.standing ?? 0) - (b.standing ?? 0));
}

/**
 * The computer that is the player's only rival, if there is one.
 * @param {Room} room
 */
export function opponentIn({ players, against_computer }) {
  const bots = players.filter(({ bot, left }) => bot && !left);
  return against_computer && bots.length === 1 ? bots[0] : undefined;
}

/** @param {Room} room */
export const ownLine = (room) => room.result?.lines.find(({ id }) => id === ownMember(room)?.id);

/**
 * Null while the boards are up.
 * @param {Room} room
 * @param {Choice} [choice]
 * @returns {RoomScene | null}
 */
export function sceneOf(room, choice) {
  const { phase, result, players } = room;
  if (phase === "playing") return null;
  if (phase === "countdown")
    return startsWithoutMe(room) && !players.some((each) => each.in_round) ? "lobby" : null;
  if (!result || result.superseded) return "lobby";
  const isNews = ownLine(room) && !ownMember(room)?.ready;
  if (choice?.replay === result.replay ? choice.scene === "lobby" : !isNews) return "lobby";
  const opponent = opponentIn(room);
  const isDuel = result.lines.length === 2 && result.lines.some(({ id }) => id === opponent?.id);
  return isDuel && !room.series ? "duel" : "result";
}

/**
 * The steps of a podium, each with all who share it.
 * @param {FromServer.Line[]} table
 */
export const podiumSteps = (table) =>
  [1, 2, 3]
    .map((place) => table.filter((line) => line.place === place))
    .filter((lines) => lines.length);

/**
 * Whether the player has no board to play, and none is about to come.
 * @param {Room} room
 */
export function isWaiting(room) {
  const { starting, in_round, status } = ownMember(room) ?? {};
  if (room.phase === "countdown") return !starting;
  return room.phase !== "playing" || !in_round || status === "over" || status === "won";
}

/** @param {Member} [bot] */
export const levelAbove = (bot) => Math.floor((bot?.rating ?? 0) / page.ratingPerLevel) + 1;
