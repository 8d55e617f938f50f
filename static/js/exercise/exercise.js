import { ENTER } from "../input/actions.js";
import { api } from "../lib/api.js";
import { byId, changeDetector, make, setText } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import { page, t, url } from "../lib/page.js";
import { withControls } from "./controls-in-text.js";
import { Demonstration } from "./demonstration.js";
import { loadLessons, placeIn } from "./lesson-order.js";
import { optionsOf, positionUrl } from "./position-links.js";
import { ratingLine, stakeLine, taskOf, verdictOf } from "./words.js";

/** What a game's page adds for an exercise or a position: the task above the board, and a card. */
export class ExercisePage {
  #back = make("a", { class: "task-back" }, "‹");
  #text = make("p", { class: "with-controls", role: "status" });
  #stake = make("small", { id: "stake" });
  #edit = make("button", { type: "button", id: "edit-position" }, t("Edit"));
  #isNewText = changeDetector();
  /** @type {FromRoute.Lessons} */
  #offered = { lessons: [], themes: [], drills: [] };
  #hasAsked = false;
  #hasShown = false;
  #demonstration;
  #seat;

  /** @param {import("../seat/seat.js").Seat} seat */
  constructor(seat) {
    this.#seat = seat;
    this.#demonstration = new Demonstration(seat);
    this.#edit.onclick = () => this.#openEditor();
    byId("task").append(this.#back, this.#text, this.#edit);
  }

  show() {
    const { exercise, kind } = this.#seat.state.snapshot ?? {};
    const isShown = Boolean(exercise) || kind === "position";
    byId("task").hidden = !isShown;
    document.body.toggleAttribute("data-task", isShown);
    if (!isShown) return;
    if (!this.#hasShown) this.#demonstration.dropIfOrphaned();
    this.#hasShown = true;
    const isNamed = exercise?.theme || ["lesson", "drill"].includes(String(exercise?.source));
    if (isNamed && !this.#hasAsked) this.#fetchLessons();
    document.body.style.setProperty("--outline", String(1 - (exercise?.fade ?? 0)));
    const [label, name, text] = this.#words(exercise);
    setText(byId("mode-label"), label);
    setText(byId("mode-name"), name);
    const { device } = this.#seat.input;
    if (this.#isNewText([text, device]))
      this.#text.replaceChildren(...withControls(text, device), this.#stake);
    setText(this.#stake, exercise ? stakeLine(exercise) : "");
    const [wayBack, href] = wayBackFrom(exercise);
    Object.assign(this.#back, { href, title: wayBack }).setAttribute("aria-label", wayBack);
    this.#edit.hidden = Boolean(exercise);
  }

  /**
   * @param {Snapshot} now
   * @returns {Card | null}
   */
  card({ exercise }) {
    if (!exercise?.verdict) return null;
    const card = { ...verdictOf(exercise), note: ratingLine(exercise) };
    if (isDrill(exercise)) return { ...card, choices: this.#drillChoices(exercise) };
    const [onward, goOn] = this.#wayOn(exercise);
    if (isWon(exercise)) {
      const place = placeIn(this.#offered.lessons, exercise.id);
      if (!place?.isLast) return { ...card, choices: [[onward, "confirm"]] };
      /** @type {Choice} */
      const play = [t("Play a game"), () => location.assign(page.playUrl)];
      return { heading: t("Lesson done!"), choices: [[onward, "confirm"], play] };
    }
    /** @type {Choice[]} */
    const choices = [[t("Try again"), "confirm"]];
    if (!exercise.shown) choices.push([t("Show me"), "hint"]);
    if (exercise.source !== "lesson") choices.push([onward, goOn]);
    return { ...card, choices };
  }

  /**
   * @param {number} code
   * @returns {boolean} Whether the key is not to be sent.
   */
  takesKey(code) {
    const exercise = this.#seat.state.snapshot?.exercise;
    if (code !== ENTER || !exercise || !isWon(exercise) || isDrill(exercise))
      return this.#demonstration.isUnderWay || this.#demonstration.dropIfOrphaned();
    const isAsked = this.#seat.state.unanswered.some((each) => each.type === "exercise");
    if (!isAsked) this.#wayOn(exercise)[1]();
    return true;
  }

  explainNoHint() {
    if (this.#seat.state.snapshot?.exercise?.verdict === null)
      toast(t("The computer finds no way to the goal from here. Start again."));
  }

  showSolution() {
    const exercise = this.#seat.state.snapshot?.exercise;
    if (exercise) this.#demonstration.play(exercise.id);
  }

  /**
   * @param {FromServer.Exercise} [exercise]
   * @returns {[label: string, name: string, text: string]}
   */
  #words(exercise) {
    if (!exercise)
      return [t("Practice"), t("Your position"), t("Try anything. Undo and hints are free here.")];
    const { id, source, rating } = exercise;
    if (source === "review") return [t("Review"), t("Try again"), taskOf(exercise)];
    if (source === "guide") return [t("Practice"), t("Fumen"), taskOf(exercise)];
    if (source === "drill") {
      const drill = this.#offered.drills.find((each) => id === `drill:${each.id}`);
      return [t("Drill"), drill?.name ?? "…", drill?.text ?? ""];
    }
    const theme = this.#offered.themes.find((each) => each.id === exercise.theme)?.name;
    const difficulty = rating ? t("Difficulty {rating}", { rating: String(rating) }) : t("Review");
    if (source !== "lesson") return [difficulty, theme ?? t("Tactics"), taskOf(exercise)];
    const place = placeIn(this.#offered.lessons, id);
    if (!place) return [t("Lesson"), "…", ""];
    return [place.name, t("Step {number} of {count}", place.step), place.text];
  }

  /**
   * @param {FromServer.Exercise} exercise
   * @returns {[label: string, go: () => void]}
   */
  #wayOn(exercise) {
    if (exercise.source === "review") {
      const [label, href] = wayBackFrom(exercise);
      return [label, () => location.assign(href)];
    }
    const place = placeIn(this.#offered.lessons, exercise.id);
    const id = place?.next;
    const label = !place?.isLast ? t("Go on") : id ? t("Next lesson") : t("Tactics");
    const theme = exercise.theme ?? undefined;
    return [label, () => this.#seat.connection.request({ type: "exercise", id, theme })];
  }

  /**
   * The server answers Enter with the next pieces.
   * @param {FromServer.Exercise} exercise
   * @returns {Choice[]}
   */
  #drillChoices({ id, failure, shown, shuffled }) {
    /** @type {(id: string) => () => void} */
    const open = (id) => () => this.#seat.connection.request({ type: "exercise", id });
    /** @type {Choice[]} */
    const choices = [[shown || shuffled ? t("Try again") : t("New pieces"), "confirm"]];
    if (failure && !shown) choices.push([t("Show me"), "hint"]);
    if (failure && !shown && !shuffled) choices.push([t("Same pieces"), open(id)]);
    if (!failure && shuffled) choices.push([t("Drill it in other orders"), open(shuffled)]);
    return choices;
  }

  async #fetchLessons() {
    this.#hasAsked = true;
    this.#offered = await loadLessons();
    this.show();
    this.#seat.draw();
  }

  async #openEditor() {
    const { snapshot } = this.#seat.state;
    const send = { options: snapshot && optionsOf(snapshot) };
    const { ok, body } = await api("POST", `api/positions/${page.game}`, { send });
    if (ok) location.assign(url(positionUrl(body.text, "position/")));
    else toast(body?.error ?? t("That is not possible just now."));
  }
}

/** @param {FromServer.Exercise} exercise */
const isDrill = ({ source }) => source === "drill" || source === "guide";

/** @param {FromServer.Exercise} exercise */
const isWon = ({ verdict, shown }) => verdict === "solved" && !shown;

/**
 * @param {FromServer.Exercise} [exercise]
 * @returns {[label: string, href: string]}
 */
function wayBackFrom(exercise) {
  if (exercise?.source !== "review") return [t("Back to Learn"), url(`learn#${page.game}`)];
  const [replay, seat, move] = exercise.id.split(".");
  return [t("Back to the review"), url(`replay/${replay}?review&seat=${seat}&move=${move}`)];
}
