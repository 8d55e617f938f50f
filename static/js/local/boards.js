import { KINDS, kindWithTrays } from "../games/kinds.js";
import { Clock } from "../lib/clock.js";
import { make } from "../lib/dom.js";
import { page } from "../lib/page.js";
import { Gallery } from "../room/gallery.js";
import { rivalView } from "../room/round.js";
import { outcomeOf, ownMember } from "../seat/state.js";

/** The boards of a round for several at one screen: theirs large, and everyone else's small. */
export class LocalBoards {
  element = make("div", { class: "local-boards", id: "local-boards" });
  #time = make("p", { class: "local-time" });
  #clock = new Clock(this.#time);
  #game = "";
  /** As the clock and the others' boards show it. @type {Room | null} */
  #room = null;
  /** @type {{own: Gallery, others: Gallery} | null} */
  #galleries = null;

  /**
   * @param {Room} room
   * @param {import("../seat/state.js").SeatState[]} states Of those at this screen.
   * @returns {boolean} Whether any of them is in the round.
   */
  draw(room, states) {
    const galleries = (room.game === this.#game && this.#galleries) || this.#build(room);
    const playing = room.players.filter((each) => each.in_round || each.starting);
    const own = states.flatMap((state) => {
      const member = playing.find(({ id }) => id === ownMember(state.room)?.id);
      const { snapshot } = state;
      if (!member || snapshot?.game !== room.game) return [];
      const above = snapshot.next && (snapshot.above ?? SKY);
      return [{ ...rivalView(member), ...snapshot, above, outcome: outcomeOf(state) }];
    });
    const others = playing.filter(({ id }) => !own.some((each) => each.id === id));
    this.element.style.setProperty("--own", String(own.length));
    this.element.style.setProperty("--others", String(Math.min(others.length, 3)));
    if (room !== this.#room) {
      this.#clock.set(room.ms ?? 0, room.phase === "playing", room.goal_ms ?? null);
      galleries.others.draw(others.map((each) => rivalView(each)));
    }
    this.#room = own.length === states.length ? room : null; // until every seat has its board
    galleries.own.draw(own);
    return own.length > 0;
  }

  /** @param {Room} room */
  #build({ game, mode }) {
    const [own, others] = ["own", "others"].map((name) =>
      make("div", { class: `gallery local-${name}` }),
    );
    this.element.replaceChildren(own, others, this.#time);
    this.#game = game;
    this.#galleries = {
      own: new Gallery(own, kindWithTrays(game, page.formats[mode]), { gap: 16 }),
      others: new Gallery(others, KINDS[/** @type {"tetris"} */ (game)]),
    };
    return this.#galleries;
  }
}

/** Before a round the well has no rows above it yet, and must not change its height for them. */
const SKY = ["..........", ".........."];
