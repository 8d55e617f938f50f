import { changeDetector, make, reducedMotion } from "../../lib/dom.js";
import { speak } from "../../lib/notices.js";
import { page, t } from "../../lib/page.js";
import { buzz, play } from "../../lib/sound.js";
import { celebrateBest } from "../effects/best.js";
import { mayFlash } from "../effects/flashes.js";
import { GOLD, nudge, Sparks } from "../effects/sparks.js";

const WIDTH = 10;
const HARD_DROP = 32;
const CALLOUT_MS = 1400;
const ROWS_TO_SPARE = 5; // any fewer, counting the garbage that waits, is danger
const [CHALK, CYAN, VIOLET] = ["#f6f1e4", "#3fcbe6", "#b469ee"];

/** How Tetris feels: drops, locks, clears by their worth, chains, danger and garbage. */
export class Effects {
  #drawn = { turn: "", columns: "", form: "" };
  #chainsChanged = changeDetector();
  #view;
  #well;
  #sparks;

  /** @param {import("../view.js").SeatView} view */
  constructor(view) {
    this.#view = view;
    this.#well = view.part("board").parentElement;
    this.#sparks = new Sparks(view.part("board"));
  }

  /**
   * As the piece is drawn, which can be before the server has answered its key.
   * @param {BoardView} view
   */
  onPiece({ piece, pieces }) {
    if (!piece) return;
    const [[top, left]] = piece.cells;
    const last = this.#drawn;
    this.#drawn = {
      turn: `${pieces} ${piece.kind}`,
      columns: `${piece.cells.map(([, column]) => column)}`,
      form: `${piece.cells.map(([row, column]) => [row - top, column - left])}`,
    };
    if (this.#drawn.turn !== last.turn) return;
    if (this.#drawn.form !== last.form) play("turn");
    else if (this.#drawn.columns !== last.columns) play("move");
  }

  /**
   * @param {Snapshot} now
   * @param {Snapshot | null} before
   */
  afterSnapshot(now, before) {
    this.#showChains(now);
    this.#showDanger(now, before);
    if (!before) return;
    const { clear, pieces = 0, garbage = 0 } = now;
    const hasLocked = pieces > (before.pieces ?? 0);
    const newClear = clear && clear.piece > (before.pieces ?? 0) ? clear : null;
    if (hasLocked) this.#showLock(before, Boolean(newClear?.rows.length));
    if (newClear) this.#showClear(newClear, now.board.length);
    else if (hasLocked) play("lock");
    else if (before.can_hold && now.can_hold === false) play("hold");
    if (garbage > (before.garbage ?? 0)) {
      play("warn");
      buzz(20);
    }
    const risen = garbageRows(now) - garbageRows(before);
    if (hasLocked && risen > 0 && page.modes[now.mode].together) this.#feelGarbage(risen);
    celebrateBest(this.#view.root, this.#sparks, now, before);
  }

  /** @param {number} rows */
  #feelGarbage(rows) {
    const lift = Math.min(1 + rows / 2, 4);
    nudge(this.#well, ["none", `translateY(${-lift}%)`, `translateY(${lift / 3}%)`, "none"], 260);
    play("thud");
    buzz(30 + 15 * rows);
  }

  /**
   * @param {Snapshot} before
   * @param {boolean} hasCleared The cells have moved then.
   */
  #showLock({ piece, outcomes, board }, hasCleared) {
    if (!piece) return;
    const [landed, rows] = [outcomes?.[HARD_DROP]?.cells ?? piece.cells, board.length];
    const fall = landed[0][0] - piece.cells[0][0];
    for (const column of fall > 1 ? new Set(landed.map((cell) => cell[1])) : []) {
      const end = Math.min(...landed.filter((cell) => cell[1] === column).map(([row]) => row));
      const start = Math.max(end - fall, 0);
      this.#sparks.streak(
        [column / WIDTH, start / rows, 1 / WIDTH, (end - start) / rows],
        CHALK,
        220,
      );
    }
    if (fall > 1 && !hasCleared) {
      nudge(this.#well, ["translateY(0.5%)", "none"], 130);
      buzz(8);
    }
    if (hasCleared || !mayFlash(true)) return;
    this.#sparks.flash(
      landed.map(([row, column]) => [column / WIDTH, row / rows, 1 / WIDTH, 1 / rows]),
      170,
    );
  }

  /**
   * @param {Clear} clear
   * @param {number} height
   */
  #showClear(clear, height) {
    const { rows, spin, back_to_back, combo = 0, perfect } = clear;
    const worth =
      rows.length * (spin === "full" ? 2 : 1) +
      Number(Boolean(back_to_back)) +
      Math.min(combo >> 1, 3);
    const isBig = worth > 3;
    this.#callOut(clear, perfect ? "perfect" : isBig ? "big" : "");
    play(perfect ? "win" : isBig ? "big" : "clear", Math.min(combo, 12));
    buzz(perfect ? [40, 60, 40, 60, 120] : 10 + 10 * worth);
    if (!rows.length) return;
    const colors = spin ? [VIOLET, GOLD] : isBig ? [CYAN, GOLD] : [CHALK];
    const mayLight = mayFlash();
    if (mayLight)
      this.#sparks.flash(
        rows.map((row) => [0, row / height, 1, 1 / height]),
        140 + 30 * worth,
      );
    if (perfect) {
      this.#sparks.burst([0, 0.45, 1, 0.55], 64, 36);
      this.#sparks.streak([0, 0.6, 1, 0.4], GOLD, 1100, 1);
    } else
      this.#sparks.burst(
        [0, rows[0] / height, 1, rows.length / height],
        5 * worth,
        6 + 2 * worth,
        colors,
      );
    if (!isBig && !perfect) return;
    nudge(this.#well, ["none", `scale(${1 + Math.min(worth, 8) / 250})`, "none"], 260);
    if (mayLight)
      this.#sparks.ring([0, 0, 1, 1], perfect ? GOLD : colors[0], { ms: perfect ? 1600 : 600 });
  }

  /**
   * Beside the well, where no piece goes.
   * @param {Clear} clear
   * @param {string} size
   */
  #callOut(clear, size) {
    const names = clearNames(clear);
    const [name, ...extras] = clear.perfect ? [String(names.at(-1)), names[0]] : [names[0]];
    const callout = this.#view.part("callout");
    callout.dataset.size = size;
    callout.replaceChildren(name, ...extras.map((extra) => make("small", {}, extra)));
    const pop = ["scale(0.6)", `scale(${size ? 1.15 : 1})`, "none", "none", "none"];
    const frames = { opacity: [1, 1, 1, 1, 0], offset: [0, 0.07, 0.14, 0.8, 1] };
    const transform = reducedMotion.matches ? "none" : pop;
    callout.animate({ ...frames, transform }, CALLOUT_MS * (size ? 1.4 : 1));
    speak(names.join(", "));
  }

  /**
   * They stay for as long as they are unbroken.
   * @param {Snapshot} now
   */
  #showChains({ combo, back_to_backs: count, finished }) {
    const chains = [
      count && !finished && make("b", { class: "chain" }, t("B2B ×{count}", { count })),
      combo && !finished && make("b", { class: "combo" }, t("Combo {count}", { count: combo })),
    ].flatMap((each) => each || []);
    if (!this.#chainsChanged(chains.map((each) => each.textContent))) return;
    this.#view.part("chains").replaceChildren(...chains);
    for (const each of chains) nudge(each, ["scale(1.25)", "none"], 200);
  }

  /**
   * @param {Snapshot} now
   * @param {Snapshot | null} before
   */
  #showDanger(now, before) {
    this.#well?.toggleAttribute("data-danger", isInDanger(now));
    if (isInDanger(now) && before && !isInDanger(before)) play("danger");
  }
}

/** @param {Snapshot} now */
const garbageRows = ({ board }) => board.filter((row) => String(row).includes("#")).length;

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

/** @param {Snapshot} now */
function isInDanger({ board, garbage = 0, status }) {
  const free = board.findIndex((row) => /[^.]/.test(String(row)));
  return status === "playing" && (free < 0 ? board.length : free) - garbage < ROWS_TO_SPARE;
}
