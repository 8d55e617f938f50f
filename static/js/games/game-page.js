// What both game pages do: send keys, and show what comes back.
import "../pages/shell.js";
import { actionOf, ENTER } from "../input/actions.js";
import { keepFocusOnBoard } from "../input/focus.js";
import { Input } from "../input/input.js";
import { Connection } from "../lib/connection.js";
import { all, byId, changeDetector, setText } from "../lib/dom.js";
import { isGuest, warnGuest } from "../lib/guest.js";
import { explain, speak, toast } from "../lib/notices.js";
import { page, t } from "../lib/page.js";
import { answerBy, ask, dropStaleQuestion } from "../lib/question.js";
import { play } from "../lib/sound.js";
import { sendNamesBy } from "../pages/name.js";
import { carriedOver, describeHint } from "./advice.js";
import { arrive, follow, showAddress } from "./arrival.js";
import { showCard } from "./card.js";
import { askForHint, canHint } from "./computer.js";
import { captureControl, showKeys } from "./controls.js";
import { arrangeFigures } from "./figures.js";
import { Foresight } from "./foresight.js";
import { LateLobby } from "./late-lobby.js";
import { listenToMenu, restart, toggleSound } from "./menu.js";
import { showMode } from "./modes.js";
import { Opening } from "./solo/opening.js";
import { showRivals } from "./solo/rivals.js";

/**
 * What differs between the games.
 * @typedef {object} Face
 * @property {BoardKind} kind
 * @property {(now: Snapshot, outcome?: Outcome) => void} drawBoard With a key's outcome laid over.
 * @property {(now: Snapshot, before: Snapshot | null) => void} draw All else. `before` is of the same mode.
 * @property {(now: Snapshot) => Card | null} card
 * @property {(now: Snapshot) => string[]} figures The ids of those to show, the leading one first.
 * @property {string} out What a player is told whose part in a round is over.
 * @property {() => void} lost Called when the connection is lost.
 * @property {(room: Room | null) => void} [room]
 * @property {() => void} [read]
 * @property {() => boolean} [revealsResult] Shows a final result that was held back, if there is one.
 */

export class GamePage {
  /** @type {Snapshot | null} */
  snapshot = null;
  #modeChanged = changeDetector();
  /** The hint for the present turn. @type {Advice | undefined} */
  #advice;
  #wasInRoom = false;
  #foresight = new Foresight();
  #face;

  /** @param {Face} face */
  constructor(face) {
    this.#face = face;
    this.kind = face.kind;
    this.connection = new Connection(`ws/${page.game}?outcomes=1`, {
      message: (message, isFirst) => this.#receive(message, isFirst),
      sent: (message) => {
        if (this.#foresight.sent(message)) this.#drawBoard();
        if (message.type === "open") this.showCard();
      },
      lost: () => {
        this.#foresight.forget();
        this.#drawBoard();
        this.input.releaseAll();
        this.opening.stop();
        this.showCard();
        face.lost();
      },
    });
    this.opening = new Opening(this, () => this.showCard());
    this.lobby = new LateLobby(
      face.kind,
      (message) => this.connection.request(message),
      (...question) => this.confirm(...question),
    );
    /** @type {Record<string, (() => void) | undefined>} */
    const commands = {
      restart: () => face.revealsResult?.() || restart(this, true),
      hint: () => askForHint(this),
      mute: toggleSound,
      read: face.read,
    };
    this.input = new Input({
      key: (code) => this.#key(code),
      command: (action) => commands[action]?.(),
      intercept: (control) => captureControl(control) || answerBy(control, actionOf(control)),
    });
    document.addEventListener("visibilitychange", () => document.hidden && this.stepAway());
    listenToMenu(this);
    keepFocusOnBoard();
    warnGuest();
    if (isGuest) sendNamesBy(this.connection);
  }

  /** The player's attention is elsewhere, so nothing should move. */
  stepAway() {
    this.input.releaseAll();
    this.opening.stop();
    if (this.snapshot?.status === "playing") this.connection.send({ type: "pause" });
  }

  /** @type {typeof ask} */
  confirm(...question) {
    this.stepAway();
    return ask(...question);
  }

  /** For a question about a game. While it stands, only another tab can change what is shown. */
  untilAnotherTabPlays() {
    const shown = () => {
      const { mode, board, score, next } = this.snapshot ?? {};
      return JSON.stringify([mode, board, score, next]);
    };
    const asked = shown();
    return () => shown() === asked;
  }

  /** @param {number} code */
  #key(code) {
    if (code === ENTER && this.lobby.isOpen) return this.lobby.toggleReady();
    if (code === ENTER && this.#face.revealsResult?.()) return;
    if (this.#foresight.awaitsDaily || this.opening.takes(code)) return;
    this.connection.send({ type: "key", code });
    this.lobby.holdResults();
  }

  /**
   * @param {Incoming} message
   * @param {boolean} isFirst
   */
  #receive(message, isFirst) {
    this.#foresight.heard(message);
    if (message.type === "snapshot") {
      if (isFirst && !page.modes[message.mode].together) this.#leaveRoom("unknown");
      if (isFirst) this.snapshot = null; // what happened meanwhile is no news
      this.#draw(message);
      dropStaleQuestion();
      if (isFirst) arrive(this);
    } else if (message.type === "room") this.#showRoom(message);
    else if (message.type === "left") this.#leaveRoom(message.reason, message.code);
    else if (message.type === "moved") follow(message, this.#wasInRoom);
    else if (message.type === "signed_out") location.reload();
    else if (message.type === "hint") this.#advise(message);
    else if (message.type === "error") {
      this.#drawBoard();
      explain(message);
    }
  }

  #drawBoard() {
    const now = this.snapshot;
    if (now) this.#face.drawBoard({ ...now, advice: this.#advice }, this.#foresight.outcomeIn(now));
  }

  /** @param {Snapshot} now */
  #draw(now) {
    const isNewMode = this.#modeChanged([
      now.mode,
      now.size,
      now.kind,
      now.daily?.day,
      now.challenge === null || now.challenge?.replay,
    ]);
    const before = isNewMode ? null : this.snapshot;
    const isSolo = !page.modes[now.mode].together;
    this.snapshot = now;
    if (isNewMode) {
      showMode(now);
      showKeys();
    }
    this.opening.follow(now, isNewMode);
    arrangeFigures(this.#face.figures(now), now);
    showRivals(now);
    this.#advice &&= before ? carriedOver(this.#advice, now, before) : undefined;
    this.#drawBoard();
    this.#face.draw({ ...now, advice: this.#advice }, before);
    for (const each of all("[data-ask=hint]")) each.toggleAttribute("disabled", !canHint(now));
    setText(byId("score"), now.score);
    byId("unranked").toggleAttribute(
      "hidden",
      now.ranked || !isSolo || !page.modes[now.mode].ranked,
    );
    this.showCard();
    // A round that ends by it has no card on which to say why.
    if (now.withdrawn && now.replay && !before?.replay) toast(withdrawalText(now.withdrawn));
    if (isSolo && before?.status === "playing" && (now.status === "won" || now.status === "over")) {
      play(now.status === "won" ? "win" : "lose");
    }
  }

  showCard() {
    const now = this.snapshot;
    if (!now) return;
    const card = page.modes[now.mode].together
      ? this.#roundCard(now)
      : this.opening.cardFor(now, this.#face.card(now));
    const waiting = this.#foresight.awaitsDaily && { heading: t("Preparing the daily…") };
    showCard(waiting || card, now, (action) => this.input.tap(action));
  }

  /** @param {Advice} advice */
  #advise(advice) {
    this.#advice = advice;
    if (this.snapshot) this.#draw(this.snapshot);
    speak(describeHint(advice));
  }

  /** @param {Snapshot} now */
  #roundCard({ status, replay, withdrawn }) {
    if ((status !== "over" && status !== "won") || replay) return null;
    const ending = status === "won" ? t("Finished!") : this.#face.out;
    const heading = withdrawn ? withdrawalText(withdrawn) : ending;
    return { heading, detail: t("The others are still playing.") };
  }

  /** @param {FromServer.Left["reason"] | "unknown"} reason Unknown if it happened while cut off. */
  #leaveRoom(reason, code = this.lobby.room?.code) {
    if (!code) return;
    this.#showRoom(null);
    const unknown = t("You are no longer in room {code}.", { code });
    const text = {
      asked: "",
      away: unknown,
      unknown,
      idle: t("You did nothing for a long time, so you left room {code}.", { code }),
      removed: t("The host removed you from room {code}.", { code }),
      closed: t("Room {code} was closed, because the server is full.", { code }),
    }[reason];
    if (text) toast(text);
  }

  /** @param {Room | null} room */
  #showRoom(room) {
    this.#wasInRoom ||= Boolean(room);
    this.lobby.show(room);
    this.#face.room?.(room);
    showAddress(room?.code);
  }
}

/** @param {NonNullable<Snapshot["withdrawn"]>} why */
const withdrawalText = (why) =>
  ({
    away: t("You were away too long"),
    idle: t("You were idle too long"),
    left: t("You left this round"),
  })[why];
