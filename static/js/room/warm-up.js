import { withControls } from "../exercise/controls-in-text.js";
import { placeIn } from "../exercise/lesson-order.js";
import { verdictOf } from "../exercise/words.js";
import { kindWithTrays } from "../games/kinds.js";
import { actionOf, ENTER } from "../input/actions.js";
import { listenForSwipes } from "../input/swipes.js";
import { listenForGestures } from "../input/thumbs.js";
import { api } from "../lib/api.js";
import { byId, changeDetector, dialogById, make, setText } from "../lib/dom.js";
import { asPerson, page, t } from "../lib/page.js";
import { SmallSeat } from "../seat/small-seat.js";

const ACTION_MARKS = { move: "{move}", rotate: "{rotate}", drop: "{drop}" }; // filled in later
const FREE_PLAY = {
  2048: t("Slide the tiles {move}. This board is just for fun.", ACTION_MARKS),
  tetris: t(
    "Move {move}, turn {rotate} and drop {drop}. This board is just for fun.",
    ACTION_MARKS,
  ),
}[page.game];

/** A small board, or the first lesson, for someone who waits in a room. */
export class WarmUp {
  #dialog = dialogById("warm-up");
  /** While it is open. @type {SmallSeat | null} */
  #seat = null;
  /** @type {Board | null} */
  #board = null;
  /** @type {FromRoute.Lesson[]} */
  #lessons = [];
  #isNewText = changeDetector();

  constructor() {
    this.#dialog.addEventListener("close", () => {
      this.#seat?.close();
      this.#seat = null;
    });
    byId("warm-up-next").onclick = () => this.#goOn();
  }

  open() {
    if (this.#dialog.open) return;
    const mode = page.formats[page.friendlyFormat];
    const { element, board } = kindWithTrays(page.game, mode).create();
    const area = make("div", { role: "application", tabindex: "0", autofocus: "" }, element);
    area.setAttribute("aria-label", t("Game board"));
    byId("warm-up-board").replaceChildren(area);
    this.#board = board;
    const receiver = {
      // Esc, which pauses a game, is left to close the dialog.
      actionOf: (/** @type {string} */ key) => (key === "Escape" ? undefined : actionOf(key)),
      modeKeys: () => mode.keys,
      isActive: () => true,
      takesKey: (/** @type {number} */ code) => code === ENTER && this.#goOn(),
      command: (/** @type {string} */ action) => action === "hint" && this.close(),
      intercept: () => false,
    };
    this.#seat?.close();
    this.#seat = new SmallSeat(asPerson(`ws/warm-up/${page.game}`), receiver, () => this.#draw());
    const well = /** @type {HTMLElement | null} */ (element.querySelector(".well"));
    if (well) listenForGestures(area, well, this.#seat.input);
    else listenForSwipes(area, this.#seat.input);
    this.#dialog.showModal();
  }

  close() {
    this.#dialog.close();
  }

  /** From the free board to the first lesson, through that, and back. */
  #goOn() {
    const { exercise, finished } = this.#seat?.state.snapshot ?? {};
    if (exercise ? exercise.failure : finished)
      this.#seat?.connection.send({ type: "key", code: ENTER });
    else if (!exercise) this.#beginLesson();
    else {
      const place = placeIn(this.#lessons, exercise.id);
      const id = exercise.verdict && !place?.isLast ? place?.next : undefined;
      this.#seat?.connection.send({ type: "exercise", ...(id && { id }) });
    }
    /** @type {HTMLElement} */ (byId("warm-up-board").firstElementChild).focus();
    return true;
  }

  async #beginLesson() {
    const { ok, body } = await api("GET", "api/lessons");
    if (ok) this.#lessons = body.lessons;
    const id = this.#lessons.find(({ game }) => game === page.game)?.exercises[0].id;
    if (id) this.#seat?.connection.send({ type: "exercise", id });
  }

  #draw() {
    const { state, outcome, input } = this.#seat ?? {};
    if (!(state?.snapshot && input)) return;
    const { exercise, finished } = state.snapshot;
    this.#board?.draw(state.snapshot, outcome);
    const { heading, detail } = exercise?.verdict ? verdictOf(exercise) : {};
    const text =
      detail ?? heading ?? placeIn(this.#lessons, String(exercise?.id))?.text ?? FREE_PLAY;
    if (this.#isNewText([text, input.device]))
      byId("warm-up-text").replaceChildren(...withControls(text, input.device));
    const inLesson = { solved: t("Go on"), failed: t("Try again"), null: t("Skip the lesson") };
    const free = finished ? t("Play again") : t("Take the first lesson");
    setText(byId("warm-up-next"), exercise ? inLesson[`${exercise.verdict}`] : free);
  }
}
