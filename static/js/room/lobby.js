// A game page's side of a room: the lobby between rounds, and the rivals during one.

import { keyNames } from "../input/actions.js";
import { all, byId, make, setText } from "../lib/dom.js";
import { speak, toast } from "../lib/notices.js";
import { page, t, url } from "../lib/page.js";
import { copy, offerLink, shareBy, sharedUrl } from "../lib/share.js";
import { play } from "../lib/sound.js";
import { Wakefulness } from "../lib/wakefulness.js";
import { botControls } from "./bots.js";
import { countHere, headline, showCountdown, startsWithoutMe } from "./countdown.js";
import { formatControls } from "./formats.js";
import { Gallery } from "./gallery.js";
import { hostControls } from "./host-controls.js";
import { showOwnPart, teamOf } from "./in-round.js";
import { showInvitation } from "./invitation.js";
import { memberList, standings } from "./members.js";
import { showResults } from "./results.js";

const LEAST_BOARD_PX = 52; // under a narrower one no name can be read
const WHOLE_NAME_PX = 88;
const PHONE_PX = 480;
const LAST_LOOK_MS = 900; // at the final boards, before the results cover them

export class Lobby {
  /** @type {Room | null} */
  room = null;
  #resultsTimer = 0;
  #wakefulness = new Wakefulness();
  #rivals;
  #showMembers;
  #showBots;
  #showFormat;
  #send;

  /**
   * @param {BoardKind} kind
   * @param {(message: Outgoing) => Promise<Incoming>} send
   * @param {(question: string, yes: string) => Promise<boolean>} confirm
   */
  constructor(kind, send, confirm) {
    this.#rivals = new Gallery(byId("rivals"), kind, leastBoardWidth);
    this.#send = send;
    this.#showMembers = memberList(() => hostControls(send));
    this.#showFormat = formatControls(send, confirm);
    this.#showBots = botControls(send);
    addEventListener("settings", () => this.room && this.#fill(this.room));
    byId("ready").onclick = () => this.toggleReady();
    byId("accept-name").onclick = acceptName;
    byId("start-now").onclick = () => {
      if (!this.me?.sitting_out) send({ type: "ready" });
      send({ type: "start" });
    };
    byId("leave-lobby").onclick = () => send({ type: "leave" });
    const link = () => sharedUrl(`r/${this.room?.code}`);
    byId("copy-invite").onclick = () =>
      copy(link(), byId("invite-link")) ? toast(t("Link copied.")) : offerLink(link());
    shareBy(byId("share-invite"), link);
  }

  /** This page's own player. */
  get me() {
    return this.room?.players[this.room.you ?? -1];
  }

  get isOpen() {
    const { room } = this;
    if (!room) return false;
    const isResuming = room.players.some((each) => each.in_round);
    return ["waiting", "finished"].includes(room.phase) || (startsWithoutMe(room) && !isResuming);
  }

  /** Results that are still held back come first, or the next round could start over them. */
  toggleReady() {
    if (this.#resultsTimer) return this.#releaseResults();
    acceptName();
    this.#send({ type: "ready", ready: !this.me?.ready });
  }

  /** @param {Room | null} room */
  show(room) {
    const hasEnded = this.room?.phase === "playing" && room?.phase === "finished";
    const wasOpen = this.isOpen;
    if (room?.phase === "countdown" && this.room?.phase !== "countdown" && !startsWithoutMe(room))
      speak(headline(room));
    this.room = room;
    this.#wakefulness.want(Boolean(room));
    if (room && hasEnded) {
      this.#delayResults();
      speak(headline(room));
      play(this.me?.place === 1 ? "win" : "lose");
    }
    const main = byId("play");
    const isSpectating =
      Boolean(room?.players.some((each) => each.in_round)) && !this.isOpen && !this.me?.in_round;
    if (!room) delete main.dataset.phase;
    else if (main.dataset.phase !== room.phase) main.dataset.phase = room.phase;
    main.toggleAttribute("data-spectating", isSpectating);
    main.toggleAttribute(
      "data-out",
      room?.phase === "playing" && ["over", "won"].includes(this.me?.status ?? ""),
    );
    setText(
      byId("spectating"),
      this.me?.sitting_out
        ? t("You are sitting out.")
        : t("A round is under way. You play in the next one."),
    );
    byId("spectating").toggleAttribute("hidden", !isSpectating);
    byId("lobby").toggleAttribute("hidden", !this.isOpen || this.#resultsTimer > 0);
    if (wasOpen && !this.isOpen) {
      for (const dialog of all("#room, #member, #share"))
        if (dialog instanceof HTMLDialogElement) dialog.close();
      byId("stage").focus();
    }
    showCountdown(room, byId("lobby-heading"));
    const players = room ? standings(room) : [];
    const others = players.filter((_, index) => index !== room?.you);
    const team = room && teamOf(room, this.me);
    this.#rivals.draw(
      others
        .filter((each) => each.in_round || (each.ready && !each.away))
        .map((each) => ({ ...each, isAlly: team !== null && each.team === team })),
    );
    if (!room) return;
    setText(byId("member-count"), t("Players: {count}", { count: countHere(room) }));
    if (this.me) showOwnPart(room, this.me);
    this.#showBots(room);
    if (this.isOpen) this.#fill(room);
  }

  /** While a thumb is still tapping, the lobby's buttons must not appear under it. */
  holdResults() {
    if (this.#resultsTimer) this.#delayResults();
  }

  #delayResults() {
    clearTimeout(this.#resultsTimer);
    this.#resultsTimer = setTimeout(() => this.#releaseResults(), LAST_LOOK_MS);
  }

  #releaseResults() {
    clearTimeout(this.#resultsTimer);
    this.#resultsTimer = 0;
    this.show(this.room);
  }

  /** @param {Room} room */
  #fill(room) {
    showInvitation(room.code);
    this.#showMembers(room);
    this.#showFormat(room);
    showResults(room);
    // With one rival, Ready says it all.
    const isNeeded = countHere(room) > 2 && room.phase !== "countdown";
    byId("start-now").hidden = room.you !== room.host || !isNeeded;
    const starters = room.players.filter((each) =>
      each === this.me ? !each.sitting_out : !each.left && (each.ready || each.bot),
    );
    byId("start-now").toggleAttribute("disabled", starters.length < 2);
    byId("watch-link").setAttribute("href", url(`watch/${room.code}`));
    const replay = url(`replay/${room.result?.replay}?seat=${this.me?.seat ?? 0}`);
    byId("round-replay").hidden = !room.result;
    byId("round-replay").setAttribute("href", replay);
    byId("round-review").hidden = !(room.replay && page.hasReviews && this.me?.in_round);
    byId("round-review").setAttribute("href", `${replay}&review`);
    const isReady = Boolean(this.me?.ready);
    const label = isReady
      ? t("Ready ✓")
      : room.replay && !room.series
        ? t("Rematch")
        : t("I am ready");
    const [key] = keyNames("confirm");
    byId("ready").setAttribute("aria-pressed", String(isReady));
    byId("ready").replaceChildren(label, key ? make("kbd", { "aria-hidden": "true" }, key) : "");
  }
}

/**
 * Whoever plays on a phone needs the rivals' names more than their boards.
 * @param {number} count
 */
function leastBoardWidth(count) {
  const isWatching = byId("play").matches("[data-spectating], [data-out]");
  return innerWidth <= PHONE_PX && count > 1 && !isWatching ? WHOLE_NAME_PX : LEAST_BOARD_PX;
}

/** A newcomer is asked once, and takes the name that is offered by going on. */
function acceptName() {
  if (byId("rename").hasAttribute("data-asking")) byId("name").dispatchEvent(new Event("change"));
}
