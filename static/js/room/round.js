import { make, setText } from "../lib/dom.js";
import { page, t } from "../lib/page.js";
import { badge, dress } from "../members/badge.js";
import { cardOf } from "../members/card.js";
import { Gallery } from "../members/gallery.js";
import { drawnIn } from "../members/scene.js";
import { teamName } from "../members/words.js";
import { ownMember } from "../seat/state.js";

const ATTACKER_MS = 2500;
const LEAST_BOARD_PX = 52; // under a narrower one no name can be read
const WHOLE_NAME_PX = 88;
const PHONE_PX = 480;

/** What a seat shows of its room while the boards are up: its place, attacker and rivals. */
export class RoundView {
  #tag = make("span");
  #lastAttack = "";
  #timer = 0;
  #isWatching = false;
  #rivals;
  #view;

  /** @param {import("../seat/view.js").SeatView} view */
  constructor(view) {
    this.#view = view;
    view.part("room-tag").append(badge(), this.#tag);
    // Whoever plays on a phone needs the rivals' names more than their boards.
    const leastWidth = (/** @type {number} */ count) =>
      innerWidth <= PHONE_PX && count > 1 && !this.#isWatching ? WHOLE_NAME_PX : LEAST_BOARD_PX;
    this.#rivals = new Gallery(view.part("rivals"), view.face.kind, { leastWidth });
  }

  /** @param {boolean} isBetweenRounds */
  draw(isBetweenRounds) {
    const { root, part, state } = this.#view;
    const { room } = state;
    const me = ownMember(room);
    const isUnderWay = !isBetweenRounds && Boolean(room?.players.some((each) => each.in_round));
    const isSpectating = isUnderWay && !me?.in_round;
    const isOut = room?.phase === "playing" && (me?.status === "over" || me?.status === "won");
    this.#isWatching = isSpectating || isOut;
    if (!room) delete root.dataset.phase;
    else if (root.dataset.phase !== room.phase) root.dataset.phase = room.phase;
    root.toggleAttribute("data-spectating", isSpectating);
    root.toggleAttribute("data-out", isOut);
    part("spectating").toggleAttribute("hidden", !isSpectating);
    const rivals = drawnIn(room).filter((each) => each !== me);
    this.#rivals.draw(rivals.map((each) => cardOf(each, me)));
    if (!(room && me)) return;
    const waiting = t("A round is under way. You play in the next one.");
    setText(part("spectating"), me.sitting_out ? t("You are sitting out.") : waiting);
    dress(part("room-tag"), me.look);
    setText(
      part("format-name"),
      me.side === null ? page.formats[room.mode].name : teamName(me.side),
    );
    setText(this.#tag, standingOf(room, me));
    this.#showAttacker(room, me);
  }

  /**
   * @param {Room} room
   * @param {Member} me
   */
  #showAttacker({ events, players, rounds, phase }, me) {
    const attack = events.filter(({ kind, seat }) => kind === "attack" && seat === me.seat).pop();
    const sender = attack && players.find(({ seat }) => seat === attack.by);
    if (!sender || phase !== "playing" || this.#lastAttack === `${rounds} ${attack.number}`) return;
    this.#lastAttack = `${rounds} ${attack.number}`;
    const element = this.#view.part("attacker");
    dress(element, sender.look);
    element.replaceChildren(badge(), make("bdi", {}, sender.name), `+${attack.rows}`);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => element.replaceChildren(), ATTACKER_MS);
  }
}

/** @type {(room: Room, me: Member) => string} */
function standingOf({ phase, players, code, goal_ms, against_computer }, me) {
  if (phase !== "playing" || !me.in_round) return against_computer ? t("Get ready") : code;
  if (me.standing) return t("Place {place}", { place: me.standing });
  if (goal_ms) return t("All level");
  return t("{count} left", { count: players.filter(({ status }) => status === "playing").length });
}
