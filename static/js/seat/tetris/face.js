import { HOLD, UNDO } from "../../boards/advice.js";
import { tray } from "../../boards/tray.js";
import { EMPTY_SKY, WELL, Well, withOutcome } from "../../boards/well.js";
import { listenForGestures, listenToPads } from "../../input/thumbs.js";
import { all, setText } from "../../lib/dom.js";
import { loadScript, onDemand } from "../../lib/late.js";
import { page, t } from "../../lib/page.js";
import { settings } from "../../lib/settings.js";
import { card } from "./words.js";

/** Tetris's side of a seat. */
export class TetrisFace {
  kind = WELL;
  out = t("You are out");
  card = card;
  /** The effects are fetched no sooner. */
  #hasBegun = false;
  #view;
  #well;
  #showNext;
  #showHold;
  #holders;
  #effects;
  /** Whether the well has had words to show. They are fetched no sooner. */
  #isCoached = false;
  #coaching;

  /** @param {import("../view.js").SeatView} view */
  constructor(view) {
    const { root, part, input } = view;
    this.#view = view;
    this.#well = new Well(part("board"));
    this.#showNext = tray(part("next"));
    this.#showHold = tray(part("hold"));
    this.#holders = all(".panel .tray, .pad [data-action=hold]", root);
    this.#effects = onDemand(async () => {
      /** @type {typeof import("./effects.js")} */
      const { Effects } = await loadScript("seat/tetris/effects", "game/effects");
      return new Effects(view);
    });
    this.#coaching = onDemand(async () => {
      /** @type {typeof import("./coaching.js")} */
      const { coachingDrawer } = await loadScript("seat/tetris/coaching", "route");
      return coachingDrawer(view);
    });
    listenToPads(root, input);
    listenForGestures(part("stage"), part("board"), input);
    for (const action of ["pause", "undo"]) part(action).onclick = () => input.tap(action);
  }

  /**
   * @param {Snapshot} now
   * @param {Outcome} [outcome]
   */
  draw(now, outcome) {
    const { shapes, together } = page.modes[now.mode];
    const shown = concealed(withOutcome(now, outcome));
    this.#well.draw({ above: together ? EMPTY_SKY : [], ...shown });
    if (now.status === "playing") this.#effects((fx) => fx.onPiece(shown));
    this.#showNext(shown.next ?? [], shapes, now.next?.length === 1);
    this.#showHold(shown.hold ? [shown.hold] : [], shapes, false);
    for (const each of this.#holders)
      each.toggleAttribute("data-advised", Boolean(now.advice?.keys.includes(HOLD)));
    this.#drawButtons(now);
    this.#isCoached ||= Boolean(now.advice || this.#view.state.fault);
    if (this.#isCoached) this.#coaching((draw) => draw());
  }

  /**
   * @param {Snapshot} now
   * @param {Snapshot | null} before
   */
  react(now, before) {
    this.#hasBegun ||= now.status === "playing";
    if (this.#hasBegun) this.#effects((fx) => fx.afterSnapshot(now, before));
    if (!before) return;
    const hasLocked = (now.pieces ?? 0) > (before.pieces ?? 0);
    if (hasLocked || now.status !== before.status) this.#view.input.meetPiece(hasLocked);
    if (hasLocked && now.finesse && settings.finesse === "undo") this.#takeBack();
  }

  /** @param {Snapshot} now */
  showsFirstRule({ lines }) {
    return Boolean(lines);
  }

  /** Only in the tab that dropped the piece, and only while no later key is on its way. */
  #takeBack() {
    const { state, input } = this.#view;
    if (state.answersKey && !state.unanswered.some((each) => each.type === "key" && !each.repeat))
      input.tap("undo");
  }

  /** @param {Snapshot} now */
  #drawButtons({ mode, status, finished, pieces, can_hold }) {
    const { root, part } = this.#view;
    const hasUndo = page.modes[mode].keys.includes(UNDO); // and no gravity, so it needs no pause
    root.toggleAttribute("data-playing", status === "playing");
    root.toggleAttribute("data-half-turn", settings.halfTurn);
    part("hold").toggleAttribute("data-spent", !can_hold);
    part("undo").toggleAttribute("hidden", !hasUndo);
    part("undo").toggleAttribute("disabled", !pieces);
    part("pause").toggleAttribute("hidden", hasUndo);
    part("pause").toggleAttribute("data-paused", status === "paused");
    part("pause").toggleAttribute("disabled", finished || status === "ready");
    setText(part("pause-label"), status === "paused" ? t("Resume") : t("Pause"));
  }
}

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
