import { ACTIONS, modeHas } from "../../input/actions.js";
import { listenForGestures, listenToPads } from "../../input/thumbs.js";
import { all, byId, setText } from "../../lib/dom.js";
import { toast } from "../../lib/notices.js";
import { duration, loadStyles, onDemand, page, t } from "../../lib/page.js";
import { HOLD } from "../advice.js";
import { GamePage } from "../game-page.js";
import { modeWords } from "../modes.js";
import { clock, figures, pace, showFigures } from "./figures.js";
import { renewHighScore, resetHighScore } from "./high-score.js";
import { tray } from "./tray.js";
import { WELL, Well } from "./well.js";

const EMPTY_SKY = WELL.empty.slice(0, 2).map(String);

const well = new Well(byId("board"));
const [showNext, showHold] = [tray(byId("next")), tray(byId("hold"))];

const effects = onDemand(async () => {
  await loadStyles("game/effects");
  return await import("./effects.js");
});
let hasBegun = false;

const game = new GamePage({
  kind: WELL,
  drawBoard(now, outcome) {
    const { cells, ghost } = outcome ?? {};
    const shown = concealed(
      cells && now.piece ? { ...now, piece: { ...now.piece, cells }, ghost } : now,
    );
    well.draw({ above: page.modes[now.mode].together ? EMPTY_SKY : [], ...shown });
    if (now.status === "playing") effects((fx) => fx.onPiece(shown));
  },
  draw(now, before) {
    const shown = concealed(now);
    const { shapes } = page.modes[now.mode];
    showNext(shown.next ?? [], shapes, now.next?.length === 1);
    showHold(shown.hold ? [shown.hold] : [], shapes, false);
    byId("hold").toggleAttribute("data-spent", !now.can_hold);
    const isHoldAdvised = Boolean(now.advice?.keys.includes(HOLD));
    for (const each of [byId("hold").parentElement, ...all(".pad [data-action=hold]")])
      each?.toggleAttribute("data-advised", isHoldAdvised);
    showFigures(now);
    showButtons(now);
    renewHighScore(now);
    hasBegun ||= now.status === "playing";
    if (hasBegun) effects((fx) => fx.afterSnapshot(now, before));
    if (!before) return;
    const hasLocked = (now.pieces ?? 0) > (before.pieces ?? 0);
    if (hasLocked || now.status !== before.status) game.input.meetPiece(hasLocked);
  },
  card,
  figures,
  out: t("You are out"),
  lost: () => clock.stop(),
});
listenToPads(game.input);
listenForGestures(byId("stage"), byId("board"), game.input);
byId("pause").onclick = () => game.input.tap("pause");
byId("undo").onclick = () => game.input.tap("undo");
byId("reset-best").onclick = async () => {
  const mode = game.snapshot?.mode;
  /** @type {HTMLDialogElement} */ (byId("settings")).close();
  if (!mode || !(await game.confirm(t("Reset your high score in this mode?"), t("Reset")))) return;
  if (!(await resetHighScore(mode))) toast(t("That is not possible just now."));
};

/**
 * A pause in a ranked game is no time to plan in.
 * @param {Snapshot} now
 * @returns {Snapshot}
 */
function concealed(now) {
  if (!now.ranked || now.status !== "paused") return now;
  const [board, above] = [now.board, now.above ?? []].map((rows) => rows.map(() => EMPTY_SKY[0]));
  return { ...now, board, above, piece: null, next: [], hold: null };
}

/** @param {Snapshot} now */
function showButtons({ status, finished, pieces, best, best_ms }) {
  const hasUndo = modeHas(Number(ACTIONS.undo.code)); // and no gravity, so it needs no pause
  byId("undo").hidden = !hasUndo;
  byId("undo").toggleAttribute("disabled", !pieces);
  byId("pause").hidden = hasUndo;
  byId("reset-best").toggleAttribute("disabled", !(best || best_ms));
  setText(byId("start-label"), status === "ready" ? t("Start") : t("New game"));
  setText(byId("pause-label"), status === "paused" ? t("Resume") : t("Pause"));
  byId("pause").toggleAttribute("data-paused", status === "paused");
  byId("pause").toggleAttribute("disabled", finished || status === "ready");
}

/**
 * @param {Snapshot} now
 * @returns {Card | null}
 */
function card(now) {
  const { status, score, best_ms, lines = 0, ms = 0, goal_ms, mode } = now;
  if (status === "playing") return null;
  const isUnderWay = ms > 200 || Boolean(now.pieces);
  if (status === "paused" && isUnderWay)
    return { heading: t("Paused"), choices: [[t("Resume"), "confirm"]] };
  if (!now.finished) {
    const [heading, detail] = modeWords(mode);
    return { heading, detail, choices: [[t("Start"), "confirm"]] };
  }
  const time = status === "won" ? duration(ms, true) : t("{count} lines", { count: lines });
  const won = goal_ms ? t("Time is up") : t("Finished!");
  return {
    heading: status === "won" ? won : t("Game over"),
    figure: best_ms === undefined ? String(score) : time,
    detail: t("Lines: {lines} · {time} · {pace} pieces/s", {
      lines,
      time: duration(ms),
      pace: pace(now),
    }),
    choices: [[t("Play again"), "confirm"]],
  };
}
