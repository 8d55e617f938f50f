// The buttons around the board, and what to ask before they cost the player something.
import { all, byId, setText } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import { t } from "../lib/page.js";
import { changeSettings, settings } from "../lib/settings.js";
import { play } from "../lib/sound.js";
import { hasTask } from "../seat/state.js";
import { askForHint, canHint, hostFriends, playTheComputer } from "./computer.js";
import { listenToPicker } from "./modes.js";

/** @typedef {import("./game-page.js").GamePage} GamePage */

const OPENING_PIECES = 10;

/** @param {GamePage} game */
export function listenToMenu(game) {
  const { connection } = game;
  listenToPicker((choice) => connection.request({ type: "open", ...choice }));
  byId("start").onclick = () => restart(game, false);
  for (const each of all("[data-ask=hint]")) each.onclick = () => askForHint(game);
  for (const each of all("[data-ask=opponent]")) each.onclick = () => playTheComputer(game);
  for (const each of all("[data-ask=solution]")) each.onclick = () => game.showSolution();
  byId("host").onclick = () => hostFriends(game);
  byId("leave").onclick = async () => {
    if (await mayLeave(game)) connection.request({ type: "leave" });
  };
  byId("volume").onchange = () => play("clear");
  for (const id of ["open-modes", "open-settings"]) {
    byId(id).addEventListener("click", () => game.seat.stepAway());
  }
}

/** @param {Snapshot} now */
export function showMenu(now) {
  const givesUp = now.kind === "duel" && now.status !== "ready";
  const anew = givesUp ? t("Give up") : t("New game");
  const again = hasTask(now) ? t("Start again") : anew;
  setText(byId("start-label"), now.status === "ready" ? t("Start") : again);
  byId("start").toggleAttribute("data-gives-up", givesUp);
  byId("start").toggleAttribute("disabled", givesUp && !now.duel?.is_attempt);
  for (const each of all("[data-ask=hint]")) each.toggleAttribute("disabled", !canHint(now));
}

/**
 * @param {GamePage} game
 * @param {boolean} byKey A fluffed Tetris opening is then started again with no question.
 */
export async function restart(game, byKey) {
  if (!game.snapshot || game.room || game.seat.state.beatsLeft !== null) return;
  const { status, mode, size, finished, moves, pieces, lines, score, challenge, daily, ranked } =
    game.snapshot;
  if (status === "ready") return game.seat.input.tap("confirm");
  if (game.snapshot.kind === "duel") return game.duel?.giveUp();
  if (hasTask(game.snapshot)) return (await mayMiss(game)) && game.seat.opening.startAnew({});
  const counts = daily && ranked && moves !== 0;
  const isOpening = byKey && !lines && (pieces ?? Infinity) < OPENING_PIECES;
  const hasProgress = !finished && (counts || (!isOpening && (moves || pieces || score)));
  const question = counts
    ? t("This attempt then counts as it stands, and the next is practice. Give it up?")
    : t("Give up this game and start a new one?");
  if (
    game.connection.live &&
    hasProgress &&
    !(await game.confirm(question, t("New game"), {
      action: "restart",
      applies: game.untilAnotherTabPlays(),
    }))
  )
    return;
  game.seat.opening.startAnew(challenge === undefined ? { mode, size } : {});
}

/** @param {GamePage} game */
async function mayMiss(game) {
  const { stake, is_begun, own_rating } = game.snapshot?.exercise ?? {};
  if (!(typeof stake === "number" && is_begun && game.connection.live)) return true;
  const question = own_rating
    ? t("That counts as a miss, and costs {count} of your rating. Start again?", { count: stake })
    : t("That counts as a miss. Start again?");
  const applies = () => typeof game.snapshot?.exercise?.stake === "number";
  return game.confirm(question, t("Start again"), { action: "restart", applies });
}

/** @param {GamePage} game */
async function mayLeave(game) {
  const applies = () => Boolean(game.room) && game.snapshot?.status === "playing";
  if (!applies() || !game.connection.live) return true;
  return game.confirm(t("Leave the room and give up this round?"), t("Leave room"), { applies });
}

export function toggleSound() {
  changeSettings({ sound: !settings.sound });
  toast(settings.sound ? t("Sound on") : t("Sound off"));
}
