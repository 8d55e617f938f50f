// What the page's address asks for: a mode, a seed, a challenge, a moment of a replay, or a room.

import { isCutOff } from "../lib/notices.js";
import { page, t, url } from "../lib/page.js";
import { hostFriends, playTheComputer } from "./computer.js";
import { variantName } from "./modes.js";

/** @typedef {import("./game-page.js").GamePage} GamePage */

/** Does what the address asks, and then keeps the address in step with the room. */
export class Arrival {
  /** It stays in the address until it is settled, so that a reload asks again. */
  #wish = /** @type {URLSearchParams | null} */ (new URLSearchParams(location.search));
  #isArriving = false;
  #followsRooms = !(location.search || page.challenge) || Boolean(this.#wish?.has("room"));
  #game;

  /** @param {GamePage} game */
  constructor(game) {
    this.#game = game;
  }

  /** Called on each new connection, since losing one leaves the wish unsettled. */
  async arrive() {
    if (!this.#wish || this.#isArriving) return;
    this.#isArriving = true;
    const isSettled = await grant(this.#game, this.#wish);
    this.#isArriving = false;
    if (!isSettled) return;
    this.#wish = null;
    this.showAddress();
  }

  /**
   * Go after a room that has changed its game, unless the player came here for something else.
   * @param {FromServer.Moved} moved
   */
  follow({ game, code }) {
    if (this.#followsRooms) location.replace(url(`${game}?room=${code}`));
  }

  /** Keep only the room in the address, so that a reload repeats nothing, and a friend can use it. */
  showAddress() {
    const room = this.#game.room?.code;
    const search = room ? `?${new URLSearchParams({ room })}` : "";
    this.#followsRooms ||= Boolean(room);
    if (this.#wish || (location.search === search && history.state)) return;
    history.replaceState({ isFollowing: true }, "", url(page.game) + search);
  }
}

/**
 * @param {GamePage} game
 * @param {URLSearchParams} query
 * @returns {Promise<boolean>} False if the connection was lost on the way.
 */
async function grant(game, query) {
  const { connection } = game;
  const { seed, ...choice } = page.asked;
  const asked = (/** @type {string} */ name) => query.get(name) || undefined;
  const hasChoice =
    Object.keys(page.asked).length > 0 ||
    page.fork ||
    page.challenge ||
    page.position ||
    ["alone", "exercise", "duel", "against"].some((name) => query.has(name));
  const wantsRoom = query.has("host") || query.has("computer");
  // A room that the page itself wrote there is no invitation: the server knows where the player is.
  const room = history.state?.isFollowing ? undefined : query.get("room")?.toUpperCase();
  // The answer to any message comes after the news of a room.
  const isInRoom = game.snapshot && page.modes[game.snapshot.mode].together;
  if (isInRoom && isCutOff(await connection.request({ type: "ping" }))) return false;
  if (!(hasChoice || wantsRoom || (room && room !== game.room?.code))) return true;
  if (game.room) {
    const { code, players } = game.room;
    const question = t("You are in room {code}. Leave it?", { code });
    const isPlaying = game.snapshot?.status === "playing";
    const costsSomething =
      isPlaying || (!room && players.filter((each) => !each.bot && !each.left).length > 1);
    if (costsSomething && !(await game.confirm(question, t("Leave room")))) return true;
    if (hasChoice) connection.send({ type: "leave" });
  }
  if (query.has("host")) return !isCutOff(await hostFriends(game));
  if (query.has("computer")) return !isCutOff(await playTheComputer(game));
  if (query.has("exercise")) {
    // With none of these, it is the next tactic.
    const [id, theme, drill] = ["exercise", "theme", "drill"].map(asked);
    return !isCutOff(await connection.request({ type: "exercise", id, theme, drill }));
  }
  const [id, player] = ["duel", "against"].map(asked);
  if (id || player) {
    const answer = await connection.request({ type: "duel", id, player });
    if (isCutOff(answer)) return false;
    if (answer.type === "error") location.replace(url(`duels?refused=${answer.code}`));
    return true;
  }
  if (page.position)
    return !isCutOff(await connection.request({ type: "position", ...page.position }));
  if (page.fork) return accept(game, { type: "fork", ...page.fork });
  if (page.challenge) return accept(game, { type: "challenge", replay: page.challenge });
  if (room) return join(game, room);
  if (seed !== undefined) return accept(game, { type: "new", ...page.asked, start: false });
  if (isCutOff(await connection.request({ type: "open", ...choice }))) return false;
  return choice.mode && !query.has("resume") ? offerTodays(game) : true;
}

/**
 * A link to the daily means today's, but an earlier day's attempt may still be open.
 * @param {GamePage} game
 */
async function offerTodays(game) {
  const { daily, mode } = game.snapshot ?? {};
  if (!daily?.is_past) return true;
  const question = t("Your daily of {day} is unfinished. Give it up for today’s?", {
    day: daily.day,
  });
  const applies = () => Boolean(game.snapshot?.daily?.is_past);
  if (!(await game.confirm(question, t("Today’s daily"), { applies }))) return true;
  return !isCutOff(await game.connection.request({ type: "new", mode, start: false }));
}

/**
 * Take up a challenge, or a moment of a replay. Until the player agrees to lose a game for it, nothing changes.
 * @param {GamePage} game
 * @param {FromPage.New | FromPage.Challenge | FromPage.Fork} deal
 */
async function accept(game, deal) {
  let answer = await game.connection.request({ ...deal, keep_progress: true });
  while (answer.type === "error" && answer.saved) {
    const { saved, mode } = answer;
    if (!saved.finished && !(await mayGiveUp(game, deal.type, saved, mode))) return true;
    answer = await game.connection.request({ ...deal, keep_progress: true, give_up: saved.id });
  }
  game.connection.send({ type: "pause" }); // the player starts the clock when ready
  return !isCutOff(answer);
}

/**
 * @param {GamePage} game
 * @param {string} purpose The type of the message that would replace the game.
 * @param {FromServer.SavedGame & BoardView} saved
 * @param {string} [mode]
 */
function mayGiveUp(game, purpose, saved, mode) {
  const name = variantName(mode, saved.size);
  const question =
    purpose === "challenge"
      ? t("You are in the middle of another challenge: {name}, at {score} points. Give it up?", {
          name,
          score: saved.score,
        })
      : t("This replaces your saved {name} game, at {score} points. Give it up?", {
          name,
          score: saved.score,
        });
  const { element, board } = game.view.face.kind.create();
  board.draw(saved);
  const yes = purpose === "fork" ? t("Play from here") : t("Take the challenge");
  return game.confirm(question, yes, {
    action: "restart",
    picture: element,
    applies: game.untilAnotherTabPlays(),
  });
}

/**
 * @param {GamePage} game
 * @param {string} room
 */
async function join(game, room) {
  const answer = await game.connection.request({ type: "join", room });
  if (answer.type !== "error") return true;
  const code = encodeURIComponent(room);
  if (answer.code === "wrong_game") location.replace(url(`r/${code}`));
  if (
    answer.code === "room_full" &&
    (await game.confirm(t("Watch that room instead?"), t("Watch")))
  ) {
    location.assign(url(`watch/${code}`));
  }
  return !isCutOff(answer);
}
