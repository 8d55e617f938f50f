// Watching one room, through reconnections and changes of game.
import { Connection } from "../lib/connection.js";
import { explain } from "../lib/notices.js";

const RETRY_MS = 10_000;

/**
 * @param {string} code
 * @param {string} firstGame
 * @param {{room(room: Room): void, lost(): void, refused(): void, closed(): void}} listener
 * @returns {() => void} Stops watching.
 */
export function watchRoom(code, firstGame, listener) {
  /** One for each game so far: loading the page again would cut the winner's moment short. */
  const connections = /** @type {Map<string, Connection>} */ (new Map());
  let game = firstGame;
  let isClosed = false;
  let retry = 0;

  function ask() {
    clearTimeout(retry);
    if (!isClosed) connections.get(game)?.send({ type: "watch", room: code });
  }

  /** @param {string} next */
  function turnTo(next) {
    game = next;
    if (connections.has(next)) return ask();
    const connection = new Connection(`ws/${next}`, {
      message(message, isFirst) {
        if (next !== game || isClosed) return;
        if (isFirst) ask();
        hear(message);
      },
      lost: () => next === game && listener.lost(),
    });
    connections.set(next, connection);
  }

  function close() {
    isClosed = true;
    listener.closed();
  }

  /** @param {Incoming} message */
  function hear(message) {
    if (message.type === "error") return hearProblem(message);
    // This browser may also have a seat, here or in another room.
    if (!("code" in message) || message.code !== code) return;
    if (message.type === "room" && message.you === null) listener.room(message);
    if (message.type === "moved") turnTo(message.game);
    if (message.type === "left" && message.reason === "closed") close();
  }

  /** @param {Problem} problem */
  function hearProblem(problem) {
    if (problem.code === "wrong_game" && problem.game) return turnTo(problem.game);
    if (problem.code === "no_room") return close();
    explain(problem);
    listener.refused();
    clearTimeout(retry);
    retry = setTimeout(ask, RETRY_MS);
  }

  turnTo(firstGame);
  // Closing lets go of the room. `leave` could give up this browser's own seat.
  return () => {
    isClosed = true;
    for (const connection of connections.values()) connection.close();
  };
}
