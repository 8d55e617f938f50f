// The buttons around the board, and what to ask before they cost the player something.
import { all, byId } from "./dom.js";
import { t } from "./page.js";
import { changeSettings, settings } from "./settings.js";
import { listenToPicker } from "./views/modes.js";
import { toast } from "./views/notices.js";

/** @typedef {import("./main.js").Game} Game */

const OPENING_PIECES = 10;

/** @param {Game} game */
export function listenToMenu(game) {
  const { connection } = game;
  listenToPicker((choice) => connection.send({ type: "open", ...choice }));
  byId("start").onclick = () => restart(game, false);
  byId("host").onclick = () => connection.send({ type: "host" });
  byId("leave").onclick = async () => {
    if (await mayLeave(game)) connection.send({ type: "leave" });
  };
  for (const id of ["open-modes", "open-settings"]) {
    byId(id).addEventListener("click", () => game.stepAway());
  }
  const names = /** @type {HTMLInputElement[]} */ (all("[data-name]"));
  for (const field of names) {
    field.addEventListener("keydown", ({ key, isComposing }) => {
      if (key === "Enter" && !isComposing) field.blur();
    });
    field.onchange = async () => {
      const name = field.value;
      const answer = await connection.request({ type: "name", name });
      for (const each of names) {
        if (answer.type !== "error") each.defaultValue = name;
        each.value = each.defaultValue;
      }
    };
  }
}

/**
 * @param {Game} game
 * @param {boolean} byKey A fluffed Tetris opening is then started again with no question.
 */
export async function restart(game, byKey) {
  if (!game.snapshot || game.lobby.room) return;
  const { status, lines, pieces = Infinity } = game.snapshot;
  if (status === "ready") game.input.tap("confirm");
  else if (byKey && !lines && pieces < OPENING_PIECES) game.connection.send({ type: "new" });
  else await replaceGame(game, t("Give up this game and start a new one?"));
}

/**
 * @param {Game} game
 * @param {string} question Asked only if there is progress to lose.
 * @param {string} [seed]
 */
export async function replaceGame(game, question, seed) {
  // Named now, because another tab may open a different game while the question stands.
  const { mode, size, finished, moves, pieces, score } = game.snapshot ?? {};
  const hasProgress = !finished && (moves || pieces || score);
  if (hasProgress && !(await game.confirm(question, t("New game"), "restart"))) return false;
  game.connection.send({ type: "new", mode, size, seed });
  return true;
}

/** @param {Game} game */
async function mayLeave(game) {
  if (game.snapshot?.status !== "playing") return true;
  return game.confirm(t("Leave the room and give up this round?"), t("Leave room"));
}

export function toggleSound() {
  changeSettings({ sound: !settings.sound });
  toast(settings.sound ? t("Sound on") : t("Sound off"));
}
