import { withControls } from "../exercise/controls-in-text.js";
import { loadLessons, placeIn } from "../exercise/lesson-order.js";
import { verdictOf } from "../exercise/words.js";
import { actionOf, ENTER } from "../input/actions.js";
import { byId, changeDetector, dialogById, make, setText } from "../lib/dom.js";
import { asPerson, page, t } from "../lib/page.js";
import { Seat } from "../seat/seat.js";
import { smallView } from "../seat/small-view.js";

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
  /** While it is open. @type {Seat | null} */
  #seat = null;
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
    this.#seat?.close();
    const seat = new Seat(asPerson(`ws/warm-up/${page.game}`), {
      // Esc, which pauses a game, is left to close the dialog.
      actionOf: (key) => (key === "Escape" ? undefined : actionOf(key)),
      isActive: () => true,
      isLate: true,
      takesKey: (code) => code === ENTER && this.#goOn(),
      command: (action) => action === "hint" && this.close(),
      heard: () => this.#draw(),
    });
    const view = smallView(seat, page.game, { card: () => null });
    const area = make("div", { role: "application", tabindex: "0", autofocus: "" }, view.root);
    area.setAttribute("aria-label", t("Game board"));
    byId("warm-up-board").replaceChildren(area);
    seat.show(view);
    this.#seat = seat;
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
    this.#lessons = (await loadLessons()).lessons;
    this.#seat?.connection.send({ type: "exercise", id: this.#lessons[0].exercises[0].id });
  }

  #draw() {
    const { state, input } = this.#seat ?? {};
    if (!(state?.snapshot && input)) return;
    const { exercise, finished } = state.snapshot;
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
