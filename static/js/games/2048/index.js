import { ACTIONS, modeHas } from "../../input/actions.js";
import { listenForSwipes } from "../../input/swipes.js";
import { Clock } from "../../lib/clock.js";
import { byId, reducedMotion, setText } from "../../lib/dom.js";
import { speak, toast } from "../../lib/notices.js";
import { loadStyles, onDemand, page, t } from "../../lib/page.js";
import { GamePage } from "../game-page.js";
import { resultText } from "../solo/rivals.js";
import { BOXES, Boxes } from "./boxes.js";

const CELEBRATION_MS = 1400;
let cardTimer = 0;

const boxes = new Boxes(byId("board"));
const clock = new Clock(byId("time"));

const effects = onDemand(async () => {
  await loadStyles("game/effects");
  return await import("./effects.js");
});
boxes.onMove = (tiles, motion) => effects((fx) => fx.onMove(tiles, motion));

const game = new GamePage({
  kind: BOXES,
  drawBoard: (now, outcome) => boxes.draw(now, outcome),
  draw(now, before) {
    setText(byId("best"), now.best);
    setText(byId("moves"), now.moves ?? 0);
    setText(byId("par"), now.daily?.par ?? "–");
    byId("undo").hidden = !modeHas(Number(ACTIONS.undo.code));
    byId("undo").toggleAttribute("disabled", !now.moves);
    markWin(now);
    if (now.status === "won" && before?.status === "playing") holdCard();
    const isDealt = before?.status === "ready" && now.status === "playing";
    if (!before || now.status === "ready" || (now.moves === before.moves && !isDealt)) return;
    if (before.ranked && now.assisted) toast(t("After an undo, this game sets no best score."));
    if (now.moves === (before.moves ?? 0) + 1) effects((fx) => fx.afterMove(now, before));
    if (now.motion) tellMove(now, now.motion);
    else readBoard(now);
  },
  card,
  figures,
  room: (room) =>
    clock.set(room?.ms ?? 0, room?.phase === "playing", room && page.modes[room.mode].roundMs),
  out: t("No moves left"),
  read: () => game.snapshot && readBoard(game.snapshot),
  revealsResult,
  lost: () => clock.stop(),
});
byId("undo").onclick = () => game.input.tap("undo");
listenForSwipes(byId("play"), game.input);

/** @param {Snapshot} now */
function figures({ mode, rivals, daily }) {
  const { together, ranks } = page.modes[mode];
  if (ranks !== "moves") return together ? ["score", "lead", "time"] : ["score", "best"];
  if (together) return ["lead", "time"];
  return rivals || !daily ? ["moves", "score"] : ["moves", "score", "par"];
}

/** The winning tile has a moment to itself. */
function holdCard() {
  if (reducedMotion.matches) return;
  cardTimer = setTimeout(releaseCard, CELEBRATION_MS);
}

function releaseCard() {
  clearTimeout(cardTimer);
  cardTimer = 0;
  game.showCard();
}

/** @returns {boolean} */
function revealsResult() {
  const isHeld = Boolean(cardTimer && game.snapshot?.finished);
  if (isHeld) releaseCard();
  return isHeld;
}

/**
 * The card keeps to the half of the board that the winning tile is not in.
 * @param {Snapshot} now
 */
function markWin({ status, board, mode }) {
  const tops = /** @type {number[][]} */ (board).map((row) => Math.max(...row));
  const isHigh = tops.indexOf(Math.max(...tops)) < tops.length / 2;
  if (status === "won" && !page.modes[mode].together)
    byId("play").dataset.won = isHigh ? "high" : "low";
  else delete byId("play").dataset.won;
}

/**
 * @param {Snapshot} now
 * @returns {Card | null}
 */
function card({ status, finished, score, mode, moves = 0 }) {
  if (status === "playing" || (status === "won" && cardTimer)) return null;
  const isPuzzle = page.modes[mode].ranks === "moves";
  const ending = isPuzzle ? t("Solved!") : t("YOU WIN!!");
  const won = finished ? ending : t("You win!");
  /** @type {[string, string][]} */
  const choices = [[finished ? t("Play again") : t("Keep going"), "confirm"]];
  if (!finished) choices.push([t("New game"), "restart"]);
  else if (moves && status === "over" && modeHas(Number(ACTIONS.undo.code)))
    choices.push([t("Undo"), "undo"]);
  return {
    heading: status === "won" ? won : isPuzzle ? t("Not solved") : t("Game over"),
    figure: resultText(mode, { won: status === "won", score, turns: moves }),
    detail: t("Moves: {count}", { count: moves }),
    choices,
  };
}

/**
 * @param {Snapshot} now
 * @param {Motion} motion
 */
function tellMove({ board, score }, { merged, added }) {
  const tiles = /** @type {number[][]} */ (board).flat();
  const made = [...new Set(merged)].map((square) => tiles[square]);
  const merges = made.length
    ? t("Made {tiles}. Score {score}.", { tiles: made.join(", "), score })
    : "";
  if (added === null) return speak(merges);
  const [row, column] = [Math.floor(added / board.length) + 1, (added % board.length) + 1];
  speak(
    `${merges} ${t("New {tile} in row {row}, column {column}.", { tile: tiles[added], row, column })}`,
  );
}

/** @param {Snapshot} now */
function readBoard({ board }) {
  const rows = /** @type {number[][]} */ (board).map((row, index) => {
    const tiles = row.map((tile) => tile || t("empty")).join(", ");
    return t("Row {row}: {tiles}.", { row: index + 1, tiles });
  });
  speak(rows.join(" "));
}
