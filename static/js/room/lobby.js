import { ENTER, keyNames } from "../input/actions.js";
import { byId, changeDetector, dialogById, make, setText } from "../lib/dom.js";
import { speak, toast } from "../lib/notices.js";
import { page, t, url } from "../lib/page.js";
import { changeSettings, settings } from "../lib/settings.js";
import { copy, offerLink, shareBy, sharedUrl, withKey } from "../lib/share.js";
import { play } from "../lib/sound.js";
import { Wakefulness } from "../lib/wakefulness.js";
import { LocalPlayers } from "../local/local-players.js";
import { levelOf, rememberedLevel } from "../members/bots.js";
import { Countdown } from "../members/countdown.js";
import { invitationDrawer } from "../members/invitation.js";
import { MemberDialog, replaceBot } from "../members/member-dialog.js";
import {
  countHere,
  isWaiting,
  levelAbove,
  opponentIn,
  ownLine,
  sceneOf,
} from "../members/scene.js";
import { toolsDrawer } from "../members/tools.js";
import {
  companyText,
  nextText,
  ownPlaceText,
  ratingText,
  reasonText,
  removalText,
  verdictText,
  waitText,
  withdrawalText,
} from "../members/words.js";
import { ownMember } from "../seat/state.js";
import { acceptOfferedName } from "../shell/name.js";
import { membersDrawer, resultsDrawer } from "./members.js";
import { RoundView } from "./round.js";
import { WarmUp } from "./warm-up.js";

const LAST_LOOK_MS = 900; // at the final boards, before the results cover them

/** A game page's side of a room: between rounds the result or the lobby, and then the round. */
export class Lobby {
  /** The room as it was last shown. @type {Room | null} */
  #shown = null;
  /** @type {import("../members/scene.js").Choice | undefined} */
  #choice;
  #lastLook = 0;
  #wakefulness = new Wakefulness();
  #countdown = new Countdown((digits, seconds) => this.#drawHeading(digits, seconds));
  #isNewButton = changeDetector();
  #warmUp = new WarmUp();
  #drawers;
  #round;
  #game;

  /** @param {import("../game/game-page.js").GamePage} game */
  constructor(game) {
    const send = (/** @type {Outgoing} */ message) => game.connection.request(message);
    const member = new MemberDialog(game);
    const drawInvitation = invitationDrawer();
    this.#game = game;
    this.#round = new RoundView(game.view);
    this.locals = new LocalPlayers(game.view.root, game.seat);
    /** @type {((room: Room) => void)[]} */
    this.#drawers = [
      membersDrawer(send, (id) => member.open(id)),
      resultsDrawer(),
      toolsDrawer(game),
      () => member.draw(),
      ({ code }) => drawInvitation(code),
    ];
    addEventListener("settings", () => this.#shown && this.#draw());
    byId("ready").onclick = () => this.#toggleReady();
    for (const id of ["open-warm-up", "lobby-warm-up"]) byId(id).onclick = () => this.warmUp();
    byId("accept-name").onclick = acceptOfferedName;
    byId("leave-lobby").onclick = () => send({ type: "leave" });
    byId("next-level").onclick = () => this.#playNextLevel();
    byId("to-lobby").onclick = () => this.#choose(this.#scene === "lobby" ? "result" : "lobby");
    byId("start-now").onclick = () => {
      if (!ownMember(game.room)?.sitting_out) send({ type: "ready" });
      send({ type: "start" });
    };
    const link = () => withKey(sharedUrl(`r/${game.room?.code}`));
    byId("copy-invite").onclick = () =>
      !page.guestKey && copy(link(), byId("invite-link"))
        ? toast(t("Link copied."))
        : offerLink(link());
    shareBy(byId("share-invite"), link);
  }

  get #scene() {
    return this.#shown && sceneOf(this.#shown, this.#choice);
  }

  /**
   * Results that are held back come first, or the next round could start over them. And while a
   * thumb is still tapping, no button must appear under it.
   * @param {number} code
   */
  takesKey(code) {
    const isTaken = code === ENTER && this.#scene !== null;
    if (this.#lastLook) this.#holdResults(isTaken ? 0 : LAST_LOOK_MS);
    else if (isTaken) this.#toggleReady();
    return isTaken;
  }

  /** The seat has news of the room. */
  show() {
    const [before, wasOpen, { room, view }] = [this.#shown, this.#scene, this.#game];
    this.#shown = room;
    this.#wakefulness.want(Boolean(room));
    this.locals.follow(room);
    const leaver = room?.players.find(
      ({ id, leaving }) =>
        leaving && !before?.players.some((each) => each.id === id && each.leaving),
    );
    if (room && leaver) toast(removalText(room, leaver));
    if (!room || !isWaiting(room)) this.#warmUp.close();
    if (room?.result && before?.phase === "playing" && room.phase === "finished") {
      this.#choice = { replay: room.result.replay, scene: "result" };
      this.#holdResults(LAST_LOOK_MS);
      if (ownLine(room)) this.#warmUp.close(); // for the result
      speak(verdictText(room));
      play(ownLine(room)?.place === 1 ? "win" : "lose");
    }
    if (wasOpen && !this.#scene) {
      for (const id of ["room", "member", "share"]) dialogById(id).close();
      view.part("stage").focus();
    }
    if (room?.phase === "countdown" && before?.phase !== "countdown" && !this.#scene) {
      const opponent = opponentIn(room);
      if (opponent && levelOf(opponent) !== rememberedLevel())
        changeSettings({ levels: { ...settings.levels, [page.game]: levelOf(opponent) } });
      speak(t("Get ready"));
    }
    this.#draw();
  }

  warmUp() {
    if (this.#shown && isWaiting(this.#shown)) this.#warmUp.open();
  }

  /** @param {number} ms */
  #holdResults(ms) {
    clearTimeout(this.#lastLook);
    this.#lastLook = ms && setTimeout(() => this.#holdResults(0), ms);
    this.#draw();
  }

  /** @param {"lobby" | "result"} scene */
  #choose(scene) {
    this.#choice = { replay: this.#shown?.result?.replay ?? "", scene };
    this.#draw();
  }

  async #toggleReady() {
    const { connection, room } = this.#game;
    if (this.#scene !== "duel") acceptOfferedName(); // which a duel does not show
    this.locals.setAllReady(!ownMember(room)?.ready);
    const answer = await connection.request({ type: "ready", ready: !ownMember(room)?.ready });
    if (answer.type !== "error") this.#choose("lobby");
  }

  #playNextLevel() {
    const { connection, lobby, room } = this.#game;
    const opponent = room && opponentIn(room);
    if (!opponent) return;
    lobby.hideDuring(async () => {
      const answer = await replaceBot(connection, opponent.id, levelAbove(opponent));
      return answer.type === "error" ? answer : connection.request({ type: "ready" });
    });
  }

  #draw() {
    const [room, scene] = [this.#shown, this.#scene];
    const isCovering = Boolean(scene) && !this.#lastLook && !this.#game.lobby.isHidden;
    this.#round.draw(scene !== null);
    this.#countdown.follow(room);
    this.#game.view.root.toggleAttribute("data-covered", isCovering);
    byId("lobby").toggleAttribute("hidden", !isCovering);
    if (!(room && scene)) return;
    byId("lobby").dataset.scene = scene;
    byId("lobby").toggleAttribute("data-hosting", room.you === room.host);
    setText(byId("next-up"), nextText(room));
    setText(byId("own-rating"), ratingText(room));
    setText(byId("rule"), page.formats[room.next_mode].line);
    for (const draw of this.#drawers) draw(room);
    this.#drawLinks(room, scene);
    this.#drawButtons(room, scene);
  }

  /**
   * @param {string} digits
   * @param {number} [seconds]
   */
  #drawHeading(digits, seconds) {
    const [room, scene] = [this.#shown, this.#scene];
    setText(this.#game.view.part("countdown"), digits);
    if (!(room && scene)) return;
    const [heading, reason] = {
      lobby: [waitText(room, seconds), companyText(room)],
      result: [
        verdictText(room),
        seconds === undefined
          ? ownPlaceText(room) || withdrawalText(room)
          : waitText(room, seconds),
      ],
      duel: [verdictText(room), reasonText(room)],
    }[scene];
    setText(byId("lobby-heading"), heading);
    setText(byId("reason"), reason);
  }

  /**
   * @param {Room} room
   * @param {import("../members/scene.js").RoomScene} scene
   */
  #drawLinks(room, scene) {
    const { result, code } = room;
    const line = ownLine(room);
    const replay = url(`replay/${result?.replay}?seat=${line?.seat ?? 0}`);
    byId("watch-link").setAttribute("href", withKey(url(`watch/${code}`)));
    byId("round-replay").setAttribute("href", replay);
    byId("round-review").setAttribute("href", `${replay}&review`);
    byId("round-review").hidden = !(line && page.hasReviews);
    byId("round-duel").setAttribute("href", url(`duels?room=${code}`));
    byId("round-duel").hidden = !(line && result?.lines.some((each) => each !== line && !each.bot));
    byId("result-links").hidden = !result || result.superseded;
    const away = { lobby: t("Last result"), result: t("To the lobby"), duel: t("Options") };
    setText(byId("to-lobby"), away[scene]);
  }

  /**
   * @param {Room} room
   * @param {import("../members/scene.js").RoomScene} scene
   */
  #drawButtons(room, scene) {
    const isHost = room.you === room.host;
    const isRunByHost = room.manual || ownMember(room)?.sitting_out;
    const level = levelAbove(opponentIn(room));
    const isBeaten = room.verdict?.kind === "member" && ownLine(room)?.place === 1;
    byId("next-level").hidden = !(scene === "duel" && isBeaten && level <= page.topLevel);
    setText(byId("next-level"), t("Try level {level}", { level }));
    setText(byId("open-room-label"), isHost ? t("Set up the room") : t("Options"));
    // With one rival, Ready says it all.
    byId("start-now").hidden = !(
      isHost &&
      (countHere(room) > 2 || isRunByHost) &&
      room.phase !== "countdown"
    );
    byId("start-now").toggleAttribute("disabled", !room.can_start);
    const isReady = Boolean(ownMember(room)?.ready);
    const goesOn = room.series ? !room.series.over : room.next_mode !== room.result?.mode;
    const again = goesOn ? t("Next round") : t("Rematch");
    const label = isReady ? t("Ready ✓") : scene === "lobby" ? t("I am ready") : again;
    const [key] = keyNames("confirm");
    if (!this.#isNewButton([label, key])) return;
    byId("ready").setAttribute("aria-pressed", String(isReady));
    byId("ready").replaceChildren(label, key ? make("kbd", { "aria-hidden": "true" }, key) : "");
  }
}
