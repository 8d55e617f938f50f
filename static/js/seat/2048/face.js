import { UNDO } from "../../boards/advice.js";
import { BOXES, Boxes } from "../../boards/boxes.js";
import { listenForSwipes } from "../../input/swipes.js";
import { reducedMotion } from "../../lib/dom.js";
import { loadScript, onDemand } from "../../lib/late.js";
import { speak, toast } from "../../lib/notices.js";
import { page, t } from "../../lib/page.js";
import { card, describeBoard, describeMove } from "./words.js";

const CELEBRATION_MS = 1400;

/** 2048's side of a seat. */
export class Twenty48Face {
  kind = BOXES;
  out = t("No moves left");
  /** Runs while the winning tile has a moment to itself. */
  #celebration = 0;
  #view;
  #boxes;
  #effects;

  /** @param {import("../view.js").SeatView} view */
  constructor(view) {
    this.#view = view;
    this.#boxes = new Boxes(view.part("board"));
    this.#effects = onDemand(async () => {
      /** @type {typeof import("./effects.js")} */
      const { Effects } = await loadScript("seat/2048/effects", "game/effects");
      return new Effects(view);
    });
    this.#boxes.onMove = (tiles, motion) => this.#effects((fx) => fx.onMove(tiles, motion));
    view.part("undo").onclick = () => view.input.tap("undo");
    listenForSwipes(view.root, view.input);
  }

  /**
   * @param {Snapshot} now
   * @param {Outcome} [outcome]
   */
  draw(now, outcome) {
    const { root, part } = this.#view;
    const { keys, together } = page.modes[now.mode];
    const rows = /** @type {number[][]} */ (outcome?.board ?? now.board);
    const tops = rows.map((row) => Math.max(...row));
    this.#boxes.draw(now, outcome);
    part("undo").toggleAttribute("hidden", !keys.includes(UNDO));
    part("undo").toggleAttribute("disabled", !now.moves);
    // The tip covers no tile, and the card keeps to the half that the winning tile is not in.
    const emptyRow = tops.lastIndexOf(0);
    part("tip").toggleAttribute("hidden", emptyRow < 0);
    part("tip").style.setProperty("--down", String((emptyRow + 0.5) / rows.length));
    if (now.status !== "won" || together) delete root.dataset.won;
    else root.dataset.won = tops.indexOf(Math.max(...tops)) < rows.length / 2 ? "high" : "low";
  }

  /**
   * @param {Snapshot} now
   * @param {Snapshot | null} before
   */
  react(now, before) {
    const hasWon = now.status === "won" && before?.status === "playing" && !now.exercise;
    if (hasWon && !reducedMotion.matches)
      this.#celebration = setTimeout(() => this.#endCelebration(), CELEBRATION_MS);
    const isDealt = before?.status === "ready" && now.status === "playing";
    if (!before || now.status === "ready" || (now.moves === before.moves && !isDealt)) return;
    if (before.ranked && now.assisted) toast(t("After an undo, this game sets no best score."));
    if (now.moves === (before.moves ?? 0) + 1) this.#effects((fx) => fx.afterMove(now, before));
    speak(now.motion ? describeMove(now, now.motion) : describeBoard(now));
  }

  /** @param {Snapshot} now */
  card(now) {
    return now.status === "won" && this.#celebration ? null : card(now);
  }

  /** @param {Snapshot} now */
  showsFirstRule({ score, best }) {
    return score > 0 || best > 0;
  }

  read() {
    const { snapshot } = this.#view.state;
    if (snapshot) speak(describeBoard(snapshot));
  }

  revealsResult() {
    const isHeld = Boolean(this.#celebration && this.#view.state.snapshot?.finished);
    if (isHeld) this.#endCelebration();
    return isHeld;
  }

  #endCelebration() {
    clearTimeout(this.#celebration);
    this.#celebration = 0;
    this.#view.draw();
  }
}
