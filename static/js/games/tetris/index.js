import { ACTIONS, modeHas } from "../../input/actions.js";
import { listenForGestures, listenToPads } from "../../input/thumbs.js";
import { all, byId, make, reducedMotion, setText } from "../../lib/dom.js";
import { speak, toast } from "../../lib/notices.js";
import { duration, page, t } from "../../lib/page.js";
import { play } from "../../lib/sound.js";
import { HOLD } from "../advice.js";
import { GamePage } from "../game-page.js";
import { modeWords } from "../modes.js";
import { clock, figures, pace, showFigures } from "./figures.js";
import { renewHighScore, resetHighScore } from "./high-score.js";
import { tray } from "./tray.js";
import { WELL, Well } from "./well.js";

const CALLOUT_MS = 1100;
const EMPTY_SKY = WELL.empty.slice(0, 2).map(String);

const well = new Well(byId("board"));
const [showNext, showHold] = [tray(byId("next")), tray(byId("hold"))];

const game = new GamePage({
  kind: WELL,
  draw(now, before) {
    const shown = now.ranked && now.status === "paused" ? concealed(now) : now;
    well.draw({ above: page.modes[now.mode].together ? EMPTY_SKY : [], ...shown });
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
    if (!before) return;
    const hasLocked = (now.pieces ?? 0) > (before.pieces ?? 0);
    if (hasLocked || now.status !== before.status) game.input.meetPiece(hasLocked);
    tellNews(now, before);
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
  const hasBegun = ms > 200 || Boolean(now.pieces);
  if (status === "paused" && hasBegun)
    return { heading: t("Paused"), choices: [[t("Resume"), "confirm"]] };
  if (!now.finished) {
    const [heading, detail] = modeWords(mode);
    return { heading, detail, choices: [[t("Start"), "confirm"]] };
  }
  const isTimed = best_ms !== undefined && status === "won";
  const won = goal_ms ? t("Time is up") : t("Finished!");
  return {
    heading: status === "won" ? won : t("Game over"),
    figure: isTimed ? duration(ms, true) : String(score),
    detail: t("Lines: {lines} · {time} · {pace} pieces/s", {
      lines,
      time: duration(ms),
      pace: pace(now),
    }),
    choices: [[t("Play again"), "confirm"]],
  };
}

/**
 * @param {Snapshot} now
 * @param {Snapshot} before
 */
function tellNews(now, before) {
  const { clear, pieces = 0, garbage = 0 } = now;
  if (clear && clear.piece > (before.pieces ?? 0)) {
    const [name, ...extras] = clearNames(clear);
    const callout = byId("callout");
    callout.replaceChildren(name, ...extras.map((extra) => make("small", {}, extra)));
    const scale = reducedMotion.matches ? [1] : [0.8, 1, 1, 1];
    callout.animate({ opacity: [1, 1, 1, 0], scale, offset: [0, 0.1, 0.7, 1] }, CALLOUT_MS);
    play(clear.rows.length > 3 || clear.spin ? "big" : "clear", Math.min(clear.combo ?? 0, 12));
    speak([name, ...extras].join(", "));
  } else if (pieces > (before.pieces ?? 0)) play("lock");
  else if (before.can_hold && now.can_hold === false) play("hold");
  if (garbage > (before.garbage ?? 0)) play("warn");
}

/** @param {Clear} clear */
function clearNames({ rows, spin, back_to_back, combo, perfect }) {
  if (combo === undefined) return [t("Great!")]; // classic does not tell clears apart
  const count = ["", t("Single"), t("Double"), t("Triple"), t("Quad")][Math.min(rows.length, 4)];
  const twist = spin ? { mini: t("Mini T-spin"), full: t("T-spin") }[spin] : "";
  return [
    `${twist} ${count}`.trim(),
    back_to_back ? t("Back-to-back") : "",
    combo ? t("Combo {count}", { count: combo }) : "",
    perfect ? t("Perfect clear") : "",
  ].filter(Boolean);
}
