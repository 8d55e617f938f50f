// A game page's side of a room: the lobby between rounds, and the rivals during one.

import { keyNames } from "../input/actions.js";
import { byId, make, setText } from "../lib/dom.js";
import { speak, toast } from "../lib/notices.js";
import { page, t, url } from "../lib/page.js";
import { copy, offerLink, shareBy } from "../lib/share.js";
import { play } from "../lib/sound.js";
import { botControls } from "./bots.js";
import { countHere, headline, showCountdown, startsWithoutMe } from "./countdown.js";
import { Gallery } from "./gallery.js";
import { hostControls } from "./host-controls.js";
import { sharedUrl, showInvitation } from "./invitation.js";
import { memberList, standings } from "./members.js";

const LAST_LOOK_MS = 900; // at the final boards, before the results cover them

export class Lobby {
  /** @type {Room | null} */
  room = null;
  #resultsTimer = 0;
  #rivals;
  #showMembers;
  #showBots;
  #send;

  /**
   * @param {BoardKind} kind
   * @param {(message: Outgoing) => Promise<Incoming>} send
   */
  constructor(kind, send) {
    this.#rivals = new Gallery(byId("rivals"), kind);
    this.#send = send;
    this.#showMembers = memberList(() => hostControls(send));
    this.#showBots = botControls(send);
    addEventListener("settings", () => this.room && this.#fill(this.room));
    byId("ready").onclick = () => this.toggleReady();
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

  toggleReady() {
    this.#send({ type: "ready", ready: !this.me?.ready });
  }

  /** @param {Room | null} room */
  show(room) {
    const hasEnded = this.room?.phase === "playing" && room?.phase === "finished";
    const wasOpen = this.isOpen;
    if (room?.phase === "countdown" && this.room?.phase !== "countdown" && !startsWithoutMe(room))
      speak(headline(room));
    this.room = room;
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
    main.toggleAttribute("data-out", room?.phase === "playing" && this.me?.status === "over");
    byId("spectating").toggleAttribute("hidden", !isSpectating);
    byId("lobby").toggleAttribute("hidden", !this.isOpen || this.#resultsTimer > 0);
    if (wasOpen && !this.isOpen) byId("stage").focus();
    showCountdown(room, byId("lobby-heading"));
    const players = room ? standings(room) : [];
    const others = players.filter((_, index) => index !== room?.you);
    this.#rivals.draw(others.filter((player) => player.in_round || (player.ready && !player.away)));
    if (!room) return;
    const place = players[room.you ?? -1]?.place;
    setText(byId("member-count"), t("Players: {count}", { count: countHere(room) }));
    setText(byId("room-tag"), place && !this.isOpen ? t("Place {place}", { place }) : room.code);
    this.#showBots(room);
    if (this.isOpen) this.#fill(room);
  }

  /** While a thumb is still tapping, the lobby's buttons must not appear under it. */
  holdResults() {
    if (this.#resultsTimer) this.#delayResults();
  }

  #delayResults() {
    clearTimeout(this.#resultsTimer);
    this.#resultsTimer = setTimeout(() => {
      this.#resultsTimer = 0;
      this.show(this.room);
    }, LAST_LOOK_MS);
  }

  /** @param {Room} room */
  #fill(room) {
    showInvitation(room.code);
    this.#showMembers(room);
    byId("watch-link").setAttribute("href", url(`watch/${room.code}`));
    const replay = url(`replay/${room.replay}?seat=${this.me?.seat ?? 0}`);
    byId("round-replay").hidden = !room.replay;
    byId("round-replay").setAttribute("href", replay);
    byId("round-review").hidden = !(room.replay && page.hasReviews && this.me?.in_round);
    byId("round-review").setAttribute("href", `${replay}&review`);
    const isReady = Boolean(this.me?.ready);
    const label = isReady ? t("Ready ✓") : room.rounds ? t("Rematch") : t("I am ready");
    const [key] = keyNames("confirm");
    byId("ready").setAttribute("aria-pressed", String(isReady));
    byId("ready").replaceChildren(label, key ? make("kbd", { "aria-hidden": "true" }, key) : "");
  }
}
