// What both game pages do: send keys, and show what comes back.
import "./shell.js";
import { arrive, showAddress } from "./arrival.js";
import { Connection } from "./connection.js";
import { all, byId, changeDetector, setText } from "./dom.js";
import { actionOf, ENTER } from "./input/actions.js";
import { Input } from "./input/input.js";
import { page, t, url } from "./page.js";
import { changeSettings, settings } from "./settings.js";
import { play } from "./sound.js";
import { showCard } from "./views/card.js";
import { captureControl, showKeys } from "./views/controls.js";
import { Lobby } from "./views/lobby.js";
import { listenToPicker, showMode } from "./views/modes.js";
import { explain, toast } from "./views/notices.js";
import { ask, question } from "./views/question.js";

/**
 * What differs between the games.
 * @typedef {object} Face
 * @property {BoardKind} kind
 * @property {(now: Snapshot, before: Snapshot | null) => void} draw `before` is of the same mode.
 * @property {(now: Snapshot) => import("./views/card.js").Card | null} card
 * @property {(room: Room | null) => void} [room]
 * @property {(action: string) => void} [command]
 * @property {() => void} [lost]
 */

export class Game {
  /** @type {Snapshot | null} */
  snapshot = null;
  /** Messages that wait for their answer, by `seq`. @type {Map<number, () => void>} */
  #awaited = new Map();
  #modeChanged = changeDetector();
  #face;
  #lobby;
  #connection;

  /** @param {Face} face */
  constructor(face) {
    this.#face = face;
    this.#lobby = new Lobby(face.kind, (message) => this.send(message));
    this.#connection = new Connection(`ws/${page.game}`, {
      message: (message, isFirst) => this.#receive(message, isFirst),
      lost: () => {
        this.input.releaseAll();
        this.#awaited.clear();
        face.lost?.();
      },
    });
    this.input = new Input({
      key: (code) => this.#key(code),
      command: (action) => this.#command(action),
      accepts: (code) => this.#accepts(code),
    });
    this.input.intercept = (control) => captureControl(control) || answerQuestion(control);
    this.#listenToPage();
  }

  /** @param {Outgoing} message */
  send(message) {
    return this.#connection.send(message);
  }

  /**
   * Send a message, and wait for its answer.
   * @param {Outgoing} message
   * @returns {Promise<void>}
   */
  request(message) {
    return new Promise((resolve) => this.#awaited.set(this.send(message), resolve));
  }

  /** The code of the room that the player is in, once the server has had time to say. */
  async roomCode() {
    await this.request({ type: "ping" });
    return this.#lobby.room?.code;
  }

  /** @param {string} text What to ask, if the present game has progress to lose. */
  async mayReplace(text) {
    const { finished, moves, pieces, score } = this.snapshot ?? {};
    return finished || !(moves || pieces || score) || this.confirm(text, t("New game"));
  }

  async mayLeave() {
    const isPlaying = this.snapshot?.status === "playing";
    return !isPlaying || this.confirm(t("Leave the room and give up this round?"), t("Leave room"));
  }

  /**
   * @param {string} text
   * @param {string} yes
   */
  confirm(text, yes) {
    this.#stepAway();
    return ask(text, yes);
  }

  /** @param {number} code */
  #key(code) {
    if (code === ENTER && this.#lobby.isOpen) this.#lobby.toggleReady();
    else this.send({ type: "key", code });
  }

  /** @param {number} code */
  #accepts(code) {
    return page.modes[String(byId("play").dataset.mode)].keys.includes(code);
  }

  /** @param {string} action */
  async #command(action) {
    if (action === "mute") {
      changeSettings({ sound: !settings.sound });
      toast(settings.sound ? t("Sound on") : t("Sound off"));
    } else if (action !== "restart") this.#face.command?.(action);
    else if (this.#lobby.room) return;
    else if (this.snapshot?.status === "ready") this.#key(ENTER);
    else if (await this.mayReplace(t("Give up this game and start a new one?"))) {
      this.send({ type: "new" });
    }
  }

  /** The player's attention is elsewhere, so nothing should move. */
  #stepAway() {
    this.input.releaseAll();
    if (this.snapshot?.status === "playing") this.send({ type: "pause" });
  }

  /**
   * @param {Incoming} message
   * @param {boolean} isFirst
   */
  #receive(message, isFirst) {
    if (message.type === "snapshot") {
      if (isFirst && message.mode !== page.contest) this.#showRoom(null);
      if (isFirst) this.snapshot = null; // what happened meanwhile is no news
      this.#draw(message);
      if (isFirst) arrive(this, message);
    } else if (message.type === "room") {
      this.#showRoom(message);
      showAddress(message.code);
    } else if (message.type === "left") {
      this.#showRoom(null);
      showAddress(null);
    } else if (message.type === "error") this.#refused(message);
    for (const [seq, resolve] of this.#awaited) {
      if (seq <= (message.ack ?? 0) && this.#awaited.delete(seq)) resolve();
    }
  }

  /** @param {Snapshot} now */
  #draw(now) {
    const isNewMode = this.#modeChanged([now.mode, now.size]);
    const before = isNewMode ? null : this.snapshot;
    const isSolo = now.mode !== page.contest;
    this.snapshot = now;
    if (isNewMode) {
      showMode(now);
      showKeys((code) => this.#accepts(code));
    }
    this.#face.draw(now, before);
    setText(byId("score"), now.score);
    byId("unranked").toggleAttribute("hidden", now.ranked || !isSolo);
    const isOut = now.status === "over" && !now.replay;
    const out = { heading: t("You are out"), detail: t("The others are still playing.") };
    showCard(isSolo ? this.#face.card(now) : isOut ? out : null, now, (a) => this.input.tap(a));
    if (isSolo && before?.status === "playing" && (now.status === "won" || now.status === "over")) {
      play(now.status === "won" ? "win" : "lose");
    }
  }

  /** @param {Room | null} room */
  #showRoom(room) {
    this.#lobby.show(room);
    this.#face.room?.(room);
  }

  /** @param {Problem} problem */
  async #refused(problem) {
    const code = new URLSearchParams(location.search).get("room");
    if (problem.code === "wrong_game") return location.replace(url(`r/${code}`));
    showAddress(this.#lobby.room?.code ?? null);
    if (problem.code !== "room_full") explain(problem);
    else if (await this.confirm(t("That room is full. Watch it instead?"), t("Watch"))) {
      location.assign(url(`watch/${code}`));
    }
  }

  #listenToPage() {
    listenToPicker((choice) => this.send({ type: "open", ...choice }));
    byId("start").onclick = () => this.input.tap("restart");
    byId("host").onclick = () => this.send({ type: "host" });
    byId("leave").onclick = async () => (await this.mayLeave()) && this.send({ type: "leave" });
    for (const id of ["open-modes", "open-settings"]) {
      byId(id).addEventListener("click", () => this.#stepAway());
    }
    for (const field of /** @type {HTMLInputElement[]} */ (all("[data-name]"))) {
      field.onchange = () => {
        this.send({ type: "name", name: field.value });
        /** @type {HTMLInputElement} */ for (const other of all("[data-name]"))
          other.value = field.value;
      };
      field.onkeydown = ({ key, isComposing }) => key === "Enter" && !isComposing && field.blur();
    }
    document.addEventListener("visibilitychange", () => document.hidden && this.#stepAway());
    addEventListener("settings", () => showKeys((code) => this.#accepts(code)));
    keepFocusOnBoard();
  }
}

/**
 * The restart key, pressed again, says yes. So a gamepad can answer too; any other button says no.
 * @param {string} control
 */
function answerQuestion(control) {
  const agrees =
    actionOf(control) === "restart" && byId("question-yes").textContent === t("New game");
  if (!question.open || !(agrees || control.startsWith("Pad"))) return false;
  question.close(agrees ? "yes" : "no");
  return true;
}

/** Otherwise Space would click the last button used, and not drop the piece. */
function keepFocusOnBoard() {
  const stage = byId("stage");
  const refocus = () => {
    if (document.querySelector("dialog[open]")) return;
    /** @type {HTMLElement} */ (document.activeElement)?.blur();
    stage.focus();
  };
  byId("play").addEventListener("click", (event) => {
    const pressed = /** @type {Element} */ (event.target).closest("button, a");
    if (pressed && (event.detail || pressed.matches("#start, #pause, #host"))) refocus();
  });
  for (const dialog of all("dialog")) dialog.addEventListener("close", refocus);
  addEventListener("keydown", ({ key }) => {
    if (key === "Tab") document.body.toggleAttribute("data-tabbing", true);
  });
  stage.focus();
}
