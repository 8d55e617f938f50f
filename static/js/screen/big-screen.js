import { Clock } from "../lib/clock.js";
import { byId, changeDetector, setText } from "../lib/dom.js";
import { page, t } from "../lib/page.js";
import { invitationDrawer } from "../members/invitation.js";
import { formatName, roundName, verdictText, waitText } from "../members/words.js";
import { Arena } from "./arena.js";
import { cheer, showPodium, showWinner } from "./ceremony.js";
import { CountIn } from "./count-in.js";
import { fitText } from "./names.js";
import { Scenes } from "./scenes.js";
import { standingsDrawer } from "./standings.js";
import { Story } from "./story.js";

/** Everything that the big screen shows of one room. */
export class BigScreen {
  /** @type {Room | null} */
  #room = null;
  #root = byId("watching");
  #clock = new Clock(byId("time"));
  #arena = new Arena(byId("boards"));
  #story = new Story(this.#arena);
  #scenes = new Scenes(() => this.#room && this.#stage(this.#room));
  #countIn = new CountIn();
  #drawInvitation = invitationDrawer();
  #drawStandings = standingsDrawer();
  #isNewPodium = changeDetector();

  constructor() {
    new ResizeObserver(() => fitText(this.#root)).observe(this.#root);
  }

  get isAtRest() {
    return Boolean(this.#root.hidden) || this.#scenes.isAtRest;
  }

  /** @param {string} code */
  open(code) {
    this.#drawInvitation(code);
    this.#root.hidden = false;
  }

  /** @param {Room} told */
  draw(told) {
    const room = page.formats[told.mode].attack ? told : withoutTerms(told);
    this.#room = room;
    this.#countIn.draw(room);
    this.#stage(room);
    if (room.phase === "countdown") this.#arena.clear();
    else this.#arena.draw(room);
    this.#story.tell(room);
  }

  /** Stop the clocks, while there is no word from the server. */
  freeze() {
    this.#clock.stop();
    this.#countIn.stop();
  }

  refuse() {
    setText(byId("phase"), t("This room cannot be watched just now."));
    fitText(this.#root);
  }

  /** Leave nothing of this room for the next. */
  close() {
    this.freeze();
    this.#scenes.reset();
    this.#arena.clear();
    this.#story = new Story(this.#arena);
    this.#drawStandings(null);
    this.#root.dataset.scene = this.#scenes.current;
    this.#root.hidden = true;
  }

  /** @param {Room} room */
  #stage(room) {
    const isNew = this.#scenes.advance(room);
    const scene = this.#scenes.current;
    const text = heading(room, scene);
    const needsFitting = isNew || scene !== "round" || text !== byId("phase").textContent;
    if (isNew) this.#root.dataset.scene = scene;
    setText(byId("phase"), text);
    byId("phase").classList.toggle("unseen", scene === "winner"); // the stage says it, larger
    this.#showFormat(room, scene);
    if (scene !== "round" && scene !== "countdown") this.#drawStandings(room);
    if (scene === "winner" && isNew && room.result) {
      showWinner(room);
      cheer();
    }
    if (scene === "podium") {
      if (this.#isNewPodium(room.table) || isNew) showPodium(room.table);
      if (isNew) cheer();
    }
    if (needsFitting) fitText(this.#root);
  }

  /**
   * @param {Room} room
   * @param {Scene} scene
   */
  #showFormat(room, scene) {
    if (scene === "finish" || scene === "winner") {
      // The room may be on its next format already, but this is still the last round's moment.
      this.#clock.stop();
      return;
    }
    const [name, { line }] = [formatName(room.mode), page.formats[room.mode]];
    const isInSeries = room.series && !room.series.over;
    const next = isInSeries
      ? `${roundName(room)} · ${name}`
      : t("Next: {format}", { format: name });
    setText(byId("format"), scene === "countdown" ? roundName(room) : name);
    const notice = room.locked ? `${next} · ${t("Locked")}` : next;
    setText(byId("next-name"), scene === "round" ? "" : notice);
    setText(byId("next-line"), line);
    this.#clock.set(room.ms ?? 0, scene === "round", room.goal_ms ?? null);
  }
}

/** @type {(room: Room, scene: Scene) => string} */
function heading(room, scene) {
  if (scene === "countdown") return t("Get ready");
  if (scene === "round") return roundName(room);
  const isStale = room.result?.superseded && scene === "lobby";
  const verdict = !isStale && verdictText(room, scene === "podium");
  const isOverTotals = verdict && scene === "lobby" && room.rounds > 1;
  return isOverTotals ? t("Last round: {verdict}", { verdict }) : verdict || waitText(room);
}

/**
 * Members keep their teams and handicaps through a format in which those do nothing.
 * @param {Room} room
 * @returns {Room}
 */
function withoutTerms(room) {
  const players = room.players.map((each) => ({ ...each, team: null, attack: 100, shield: 0 }));
  return { ...room, players };
}
