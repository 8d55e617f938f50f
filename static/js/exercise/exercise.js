import { byId, make, setText } from "../lib/dom.js";
import { t, url } from "../lib/page.js";
import { taskOf, verdictOf } from "./words.js";

/** What a game's page adds for an exercise: the task above the board, and the card at its end. */
export class ExercisePage {
  #text = make("p", { role: "status" });

  constructor() {
    byId("task").append(this.#text);
  }

  /** @param {Snapshot} now */
  show({ exercise }) {
    byId("task").hidden = !exercise;
    document.body.toggleAttribute("data-task", Boolean(exercise));
    if (!exercise) return;
    setText(this.#text, taskOf(exercise));
    setText(byId("mode-label"), t("Review"));
    setText(byId("mode-name"), t("Try again"));
  }

  /**
   * @param {Snapshot} now
   * @returns {Card | null}
   */
  card({ exercise }) {
    if (!exercise?.verdict) return null;
    const [replay, seat, move] = exercise.id.split(".");
    const review = url(`replay/${replay}?review&seat=${seat}&move=${move}`);
    /** @type {Choice[]} */
    const choices = [
      [t("Try again"), "confirm"],
      [t("Back to the review"), () => location.assign(review)],
    ];
    return { ...verdictOf(exercise), choices: exercise.failure ? choices : choices.reverse() };
  }
}
