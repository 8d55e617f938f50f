// What the page's address asks for: a mode, a seed, a room to join, or a new room.
import { replaceGame } from "./menu.js";
import { page, t, url } from "./page.js";

/** @typedef {import("./main.js").Game} Game */

/**
 * Carry it out on each new connection. After the first, only a room is left in the address.
 * @param {Game} game
 */
export async function arrive(game) {
  const { connection, lobby } = game;
  const query = new URLSearchParams(location.search);
  const { seed, ...choice } = page.asked;
  const hasChoice = Object.keys(page.asked).length > 0;
  const room = query.get("room")?.toUpperCase();
  const isInRoom = game.snapshot?.mode === page.contest;
  page.asked = {};
  showAddress(room);

  // The first ping starts the heartbeat. Its answer comes after any news of a room.
  const greeting = connection.request({ type: "ping" });
  if (isInRoom) await greeting;
  if (!(hasChoice || query.has("host") || (room && room !== lobby.room?.code))) return;
  if (lobby.room) {
    const { code, players } = lobby.room;
    const question = t("You are in room {code}. Leave it?", { code });
    const costsSomething = room ? game.snapshot?.status === "playing" : players.length > 1;
    if (costsSomething && !(await game.confirm(question, t("Leave room")))) return;
    if (hasChoice) connection.send({ type: "leave" });
  }
  if (query.has("host")) connection.send({ type: "host" });
  else if (room) await join(game, room);
  else {
    await connection.request({ type: "open", ...choice });
    const question = t("This link starts a new game. Give up the one in progress?");
    if (seed === undefined || !(await replaceGame(game, question, seed))) return;
    connection.send({ type: "pause" }); // the friend starts the clock when ready
  }
}

/**
 * @param {Game} game
 * @param {string} room
 */
async function join(game, room) {
  const answer = await game.connection.request({ type: "join", room });
  if (answer.type !== "error") return;
  showAddress(game.lobby.room?.code);
  const code = encodeURIComponent(room);
  if (answer.code === "wrong_game") location.replace(url(`r/${code}`));
  if (
    answer.code === "room_full" &&
    (await game.confirm(t("Watch that room instead?"), t("Watch")))
  ) {
    location.assign(url(`watch/${code}`));
  }
}

/**
 * Keep only the room in the address, so that a reload repeats nothing and finds the way back.
 * @param {string} [room]
 */
export function showAddress(room) {
  const search = room ? `?${new URLSearchParams({ room })}` : "";
  if (location.search !== search) history.replaceState(null, "", location.pathname + search);
}
