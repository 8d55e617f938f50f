// Telling a round's events, each once: attacks fly, and the rest goes into the feed.
import { byId, make } from "../lib/dom.js";
import { t } from "../lib/page.js";
import { play } from "../lib/sound.js";
import { nameplate } from "../members/badge.js";
import { withdrawnText } from "../members/words.js";
import { launch } from "./flights.js";
import { fitText } from "./names.js";

const FEED_LENGTH = 3;
/** Older events, which a screen gets when it connects, are not acted out. */
const FRESH_MS = 1500;
/** Leaves a text's placeholders in it, to be replaced by elements. */
const KEPT = { name: "{name}", by: "{by}" };

/**
 * @param {FromServer.Event} event
 * @param {string} game
 * @param {Member} subject
 */
function wording({ kind, by }, game, { withdrawn }) {
  if (withdrawn) return withdrawnText(withdrawn, KEPT.name);
  if (kind === "finish") return t("{name} finished", KEPT);
  if (by !== null) return t("{by} knocked out {name}", KEPT);
  return game === "tetris" ? t("{name} topped out", KEPT) : t("{name} has no moves left", KEPT);
}

export class Story {
  #round = -1;
  #told = 0;
  #feed = byId("feed");
  #arena;

  /** @param {import("./arena.js").Arena} arena */
  constructor(arena) {
    this.#arena = arena;
  }

  /** @param {Room} room */
  tell(room) {
    const isOver = room.phase === "finished" || room.phase === "waiting";
    const round = isOver ? room.rounds - 1 : room.rounds;
    if (round !== this.#round) {
      this.#round = round;
      this.#told = 0;
      this.#feed.replaceChildren();
    }
    for (const event of room.events) {
      if (event.number <= this.#told) continue;
      this.#told = event.number;
      const [subject, sender] = [event.seat, event.by].map((seat) =>
        room.players.find((each) => seat !== null && each.seat === seat),
      );
      if (!subject) continue;
      if (event.kind !== "attack")
        this.#report(wording(event, room.game, subject), subject, sender);
      if ((room.ms ?? 0) - event.ms <= FRESH_MS) this.#actOut(event, sender);
    }
  }

  /**
   * @param {string} text
   * @param {Member} subject
   * @param {Member} [sender]
   */
  #report(text, subject, sender) {
    const cast = { [KEPT.name]: subject, [KEPT.by]: sender };
    const parts = text.split(/(\{\w+\})/).map((part) => {
      const member = cast[part];
      return member ? nameplate("span", member) : part;
    });
    this.#feed.prepend(make("p", { class: "fitted" }, make("span", {}, ...parts)));
    this.#feed.children[FEED_LENGTH]?.remove();
    fitText(this.#feed);
  }

  /**
   * @param {FromServer.Event} event
   * @param {Member} [sender]
   */
  #actOut({ kind, seat, by, rows }, sender) {
    const [target, source] = [this.#arena.cardAt(seat), this.#arena.cardAt(by)];
    if (kind === "attack" && target && source && sender) {
      const attack = { from: source.centre, to: target.centre, look: sender.look, rows };
      launch(attack, () => target.jolt());
    }
    if (kind === "out" && sender) target?.markKnockout();
    if (kind !== "attack") play(kind === "out" ? "lose" : "big");
  }
}
