// Choosing the room for a screen that nobody touches.

import { api } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { sharedUrl } from "../lib/share.js";

const POLL_MS = 2000;
const PATIENCE_MS = 5000;

/**
 * People count before bots.
 * @param {FromRoute.RoomListing} one
 * @param {FromRoute.RoomListing} other
 */
const busierBy = (one, other) => one.players - other.players || one.bots - other.bots;

/** @returns {Promise<FromRoute.RoomListing[] | null>} The busiest first, or null if there is no answer. */
async function listRooms() {
  const { ok, body } = await api("GET", "api/rooms", { timeoutMs: PATIENCE_MS });
  if (!ok) return null;
  // A room that everyone has left stays open for as long as it is watched.
  const { rooms } = /** @type {FromRoute.Rooms} */ (body);
  return rooms.filter(({ host }) => host !== null).sort((one, other) => busierBy(other, one));
}

function showNoRoom() {
  const address = sharedUrl("");
  byId("hall-address").setAttribute("href", address);
  byId("hall-address").textContent = address.replace(/^http:\/\/|\/$/g, "");
  byId("no-room").hidden = false;
}

/**
 * @param {(code: string, game: string) => () => void} watch Returns a way to stop.
 * @param {() => boolean} isAtRest Whether the room on show can be left without a story cut short.
 */
export function followBusiest(watch, isAtRest) {
  let shownCode = "";
  let stop = () => {};

  /** @param {FromRoute.RoomListing[]} rooms */
  function choose(rooms) {
    const [busiest] = rooms;
    const shown = rooms.find(({ code }) => code === shownCode);
    const isOutdone = !shown || busierBy(busiest, shown) > 0;
    if (shownCode && !(isOutdone && isAtRest())) return;
    // Loading the page again would end its full screen.
    stop();
    shownCode = busiest?.code ?? "";
    if (!busiest) return showNoRoom();
    byId("no-room").hidden = true;
    stop = watch(busiest.code, busiest.game);
  }

  async function poll() {
    const rooms = await listRooms();
    if (rooms) choose(rooms);
    setTimeout(poll, POLL_MS);
  }
  poll();
}
