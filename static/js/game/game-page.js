import "../shell/shell.js";
import { actionOf } from "../input/actions.js";
import { keepFocusOnBoard } from "../input/focus.js";
import { byId } from "../lib/dom.js";
import { isGuest, warnGuest } from "../lib/guest.js";
import { loadScript, onDemand } from "../lib/late.js";
import { toast } from "../lib/notices.js";
import { asPerson, page, t } from "../lib/page.js";
import { answerBy, ask, dropStaleQuestion } from "../lib/question.js";
import { changeSettings, settings } from "../lib/settings.js";
import { Seat } from "../seat/seat.js";
import { hasTask, isSameSlot } from "../seat/state.js";
import { SeatView } from "../seat/view.js";
import { sendNamesBy } from "../shell/name.js";
import { Arrival } from "./arrival.js";
import { askForHint } from "./computer.js";
import { captureControl, showKeys } from "./controls.js";
import { firstLessonOffer } from "./first-lesson.js";
import { LateLobby } from "./late-lobby.js";
import { listenToMenu, restart, showMenu, toggleSound } from "./menu.js";
import { showMode } from "./modes.js";

/** A game's page: a seat, and around it the menu, the dialogs, the address and the lobby. */
export class GamePage {
  #arrival = new Arrival(this);
  #changesByOthers = 0;
  #offer = firstLessonOffer();
  /** @type {import("../exercise/exercise.js").ExercisePage | null} */
  #exercise = null;
  #withExercise = onDemand(async () => {
    /** @type {typeof import("../exercise/exercise.js")} */
    const { ExercisePage } = await loadScript("exercise/exercise", "game/exercise");
    this.#exercise = new ExercisePage(this.seat);
    this.seat.draw();
    return this.#exercise;
  });
  /** @type {import("./duel.js").DuelPage | null} */
  duel = null;
  #withDuel = onDemand(async () => {
    /** @type {typeof import("./duel.js")} */
    const { DuelPage } = await loadScript("game/duel");
    this.duel = new DuelPage(this);
  });
  #onSnapshot;

  /**
   * @param {ConstructorParameters<typeof SeatView>[2]} GameFace
   * @param {(now: Snapshot) => void} [onSnapshot]
   */
  constructor(GameFace, onSnapshot) {
    this.#onSnapshot = onSnapshot;
    /** @type {Record<string, () => void>} */
    const commands = {
      restart: () => this.view.face.revealsResult?.() || restart(this, true),
      hint: () => this.#help(),
      mute: toggleSound,
      read: () => this.view.face.read?.(),
    };
    /** @type {Seat} */
    this.seat = new Seat(asPerson(`ws/${page.game}?outcomes=1`), {
      intercept: (control) => captureControl(control) || answerBy(control, actionOf(control)),
      actionOf: (control) =>
        this.lobby.locals ? this.lobby.locals.firstPlayersAction(control) : actionOf(control),
      takesPad: (slot) => this.lobby.locals?.isFirstPlayersPad(slot) ?? true,
      takesKey: (code) =>
        [this.lobby, this.#exercise, this.duel].some((each) => each?.takesKey(code)),
      command: (action) => commands[action](),
      heard: (...news) => this.#hear(...news),
    });
    this.connection = this.seat.connection;
    this.view = new SeatView(this.seat, byId("play"), GameFace, {
      card: (now) => {
        if (now.kind === "duel") return this.duel ? this.duel.card(now) : null;
        return now.exercise ? (this.#exercise?.card(now) ?? null) : undefined;
      },
      offer: this.#offer,
    });
    this.seat.home = this.view;
    this.seat.show();
    this.view.part("tip").append(this.#offer ?? ""); // where there is a card to start from, that takes it
    this.lobby = new LateLobby(this);
    addEventListener("settings", () => this.snapshot && showKeys(this.snapshot));
    document.addEventListener("visibilitychange", () => document.hidden && this.seat.stepAway());
    listenToMenu(this);
    keepFocusOnBoard();
    warnGuest();
    if (isGuest) sendNamesBy(this.connection);
  }

  get snapshot() {
    return this.seat.state.snapshot;
  }

  get room() {
    return this.seat.state.room;
  }

  /** @type {typeof ask} */
  confirm(...question) {
    this.seat.stepAway();
    return ask(...question);
  }

  showSolution() {
    this.#exercise?.showSolution();
  }

  /** For a question about a game, which this page's own keys, still on their way, do not undo. */
  untilAnotherTabPlays() {
    const asked = this.#changesByOthers;
    return () => this.#changesByOthers === asked;
  }

  /** @param {Snapshot} now */
  #showTip(now) {
    const knows = page.knowsFirstRule || settings.learned[page.game];
    const learns = !knows && this.view.face.showsFirstRule(now);
    if (learns) changeSettings({ learned: { ...settings.learned, [page.game]: true } });
    this.view.root.toggleAttribute("data-newcomer", !(knows || learns));
  }

  /** What the hint's key does. In a room, where there are no hints, it is a gamepad's way to wait. */
  #help() {
    if (this.room) this.lobby.warmUp();
    else if (this.snapshot?.exercise?.verdict) this.showSolution();
    else askForHint(this);
  }

  /**
   * @param {Incoming} message
   * @param {boolean} isFirst
   * @param {import("../seat/state.js").SeatState} earlier
   */
  #hear(message, isFirst, earlier) {
    if (this.room !== earlier.room) {
      this.lobby.show();
      this.#arrival.showAddress();
    }
    const { finished, status, moves } = this.snapshot ?? {};
    const isBusy = this.room
      ? this.room.phase === "playing" || this.room.phase === "countdown"
      : !(finished || status === "ready" || moves === 0);
    document.body.toggleAttribute("data-mid-game", isBusy);
    if (message.type === "left") tellWhyLeft(message.code, message.reason);
    else if (earlier.room && !this.room) tellWhyLeft(earlier.room.code, "away");
    if (message.type === "moved") this.#arrival.follow(message);
    if (message.type === "missed") {
      const { change, is_first_rating } = message;
      const rating = message.rating + (change && !is_first_rating ? ` (−${-change})` : "");
      toast(t("The tactic that you left is a miss. Tactics rating: {rating}", { rating }));
    }
    if (message.type === "error" && message.code === "no_hint") this.#exercise?.explainNoHint();
    if (message.type === "signed_out") location.reload();
    if (message.type !== "snapshot") return;
    if (!isSameSlot(earlier.snapshot, message)) {
      showMode(message);
      showKeys(message);
    }
    showMenu(message);
    this.#showTip(message);
    if (this.#exercise || hasTask(message)) this.#withExercise((each) => each.show());
    if (message.kind === "duel" && !this.duel) this.#withDuel(() => this.seat.draw());
    // A tap on the well turns the piece, and must not meet the link.
    if (message.moves || (message.piece && message.status !== "ready")) this.#offer?.remove();
    this.#onSnapshot?.(message);
    if (!earlier.unanswered.length && position(earlier.snapshot) !== position(message))
      this.#changesByOthers++;
    dropStaleQuestion();
    if (isFirst) this.#arrival.arrive();
  }
}

/** @param {Snapshot | null} now */
const position = (now) => JSON.stringify([now?.mode, now?.board, now?.score, now?.next]);

/** @type {(code: string, reason: FromServer.Left["reason"]) => void} */
function tellWhyLeft(code, reason) {
  const text = {
    asked: "",
    away: t("You are no longer in room {code}.", { code }),
    idle: t("You did nothing for a long time, so you left room {code}.", { code }),
    removed: t("The host removed you from room {code}.", { code }),
    closed: t("Room {code} was closed by the server.", { code }),
  }[reason];
  if (text) toast(text);
}
