// What the page's address asks for: a mode, a seed, a room to join, or a new room.
import { page, t } from "./page.js";

/**
 * Carry it out once the server has said where the player is.
 * @param {import("./main.js").Game} game
 * @param {Snapshot} first
 */
export async function arrive(game, first) {
  const query = new URLSearchParams(location.search);
  const { seed, ...choice } = page.asked;
  const room = query.get("room");
  const hasChoice = Object.keys(page.asked).length > 0;
  const isInRoom = first.mode === page.contest;
  page.asked = {};
  showAddress(room);

  const goesElsewhere =
    hasChoice || query.has("host") || (room && room !== (await game.roomCode()));
  if (isInRoom && goesElsewhere) {
    if (!(await game.mayLeave())) return;
    if (hasChoice) game.send({ type: "leave" });
  }
  if (query.has("host")) game.send({ type: "host" });
  else if (room && goesElsewhere) game.send({ type: "join", room });
  else if (hasChoice) {
    await game.request({ type: "open", ...choice });
    const text = t("This link starts a new game. Give up the one in progress?");
    if (seed !== undefined && (await game.mayReplace(text))) game.send({ type: "new", seed });
  }
}

/**
 * Keep only the room in the address, so that a reload repeats nothing and finds the way back.
 * @param {string | null} room
 */
export function showAddress(room) {
  const search = room ? `?${new URLSearchParams({ room })}` : "";
  if (location.search !== search) history.replaceState(null, "", location.pathname + search);
}
