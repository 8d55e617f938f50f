import { make, setText } from "../lib/dom.js";
import { number, page, t } from "../lib/page.js";
import { ownMember } from "../seat/state.js";
import { badge, dress } from "./badge.js";
import { listFigures } from "./figures.js";
import { Gallery } from "./gallery.js";
import { teamName } from "./words.js";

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
  #seat;

  /** @param {import("../seat/seat.js").Seat} seat */
  constructor(seat) {
    this.#seat = seat;
    seat.part("room-tag").append(badge(), this.#tag);
    // Whoever plays on a phone needs the rivals' names more than their boards.
    const leastWidth = (/** @type {number} */ count) =>
      innerWidth <= PHONE_PX && count > 1 && !this.#isWatching ? WHOLE_NAME_PX : LEAST_BOARD_PX;
    this.#rivals = new Gallery(seat.part("rivals"), seat.face.kind, { leastWidth });
  }

  /** @param {boolean} isBetweenRounds */
  draw(isBetweenRounds) {
    const { root, part, state } = this.#seat;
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
    const rivals = room?.players.filter((each) => each !== me && (each.in_round || each.starting));
    this.#rivals.draw(rivals?.map((each) => rivalView(each, me)) ?? []);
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
    const element = this.#seat.part("attacker");
    dress(element, sender.look);
    element.replaceChildren(badge(), make("bdi", {}, sender.name), `+${attack.rows}`);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => element.replaceChildren(), ATTACKER_MS);
  }
}

/**
 * @param {Member} rival
 * @param {Member} [me]
 */
export function rivalView(rival, me) {
  const figure = listFigures(rival.figures)[0]?.text ?? number(rival.score);
  return {
    ...rival,
    place: rival.standing,
    figure: figure === "0" ? "" : figure, // the name needs the space more
    isAlly: rival.side !== null && rival.side === me?.side,
  };
}

/** @type {(room: Room, me: Member) => string} */
function standingOf({ phase, players, code, goal_ms, against_computer }, me) {
  if (phase !== "playing" || !me.in_round) return against_computer ? t("Get ready") : code;
  if (me.standing) return t("Place {place}", { place: me.standing });
  if (goal_ms) return t("All level");
  return t("{count} left", { count: players.filter(({ status }) => status === "playing").length });
}
