import { KINDS, kindWithTrays } from "../boards/kinds.js";
import { EMPTY_SKY } from "../boards/well.js";
import { Clock } from "../lib/clock.js";
import { make, setText } from "../lib/dom.js";
import { page, t } from "../lib/page.js";
import { cardOf } from "../members/card.js";
import { Gallery } from "../members/gallery.js";
import { drawnIn } from "../members/scene.js";
import { smallView } from "../seat/small-view.js";
import { ownMember } from "../seat/state.js";

const SURE_MS = 3000;

/** @typedef {{seat: import("../seat/seat.js").Seat, leave(): void}} Sitter */

/** The boards of a round for several at one screen: theirs large, and everyone else's small. */
export class LocalBoards {
  element = make("div", { class: "local-boards", id: "local-boards" });
  #time = make("p", { class: "local-time" });
  #clock = new Clock(this.#time);
  #game = "";
  /** @type {{own: Gallery, others: Gallery} | null} */
  #galleries = null;

  /**
   * @param {Room | null} room
   * @param {Sitter[]} sitters
   * @returns {boolean} Whether any of them is in the round.
   */
  draw(room, sitters) {
    if (room && room.game !== this.#game) this.#build(room);
    const playing = room?.players.filter((each) => each.in_round || each.starting) ?? [];
    const own = sitters.flatMap((sitter) => {
      const member = playing.find(({ id }) => id === ownMember(sitter.seat.state.room)?.id);
      if (!member) sitter.seat.show();
      return member ? { ...cardOf(member), above: EMPTY_SKY, sitter } : [];
    });
    const others = drawnIn(room).filter(
      ({ id }) => own.length && !own.some((each) => each.id === id),
    );
    this.element.style.setProperty("--own", String(own.length));
    this.element.style.setProperty("--others", String(Math.min(others.length, 3)));
    this.#clock.set(room?.ms ?? 0, own.length > 0 && room?.phase === "playing", room?.goal_ms);
    this.#galleries?.others.draw(others.map((each) => cardOf(each)));
    this.#galleries?.own.draw(own);
    return own.length > 0;
  }

  /** @param {Room} room */
  #build({ game, mode }) {
    const [own, others] = ["own", "others"].map((name) =>
      make("div", { class: `gallery local-${name}` }),
    );
    /** @param {{sitter: Sitter}} first */
    function create({ sitter }) {
      const view = smallView(sitter.seat, game);
      view.root.append(leaveButton(sitter));
      return { element: view.root, board: { draw: () => sitter.seat.show(view) } };
    }
    this.element.replaceChildren(own, others, this.#time);
    this.#game = game;
    this.#galleries = {
      own: new Gallery(own, { ...kindWithTrays(game, page.modes[mode]), create }, { gap: 16 }),
      others: new Gallery(others, KINDS[/** @type {"tetris"} */ (game)]),
    };
  }
}

/**
 * It asks by a second press, since a dialog would stop everyone's controls.
 * @param {Sitter} sitter
 */
function leaveButton({ seat, leave }) {
  const element = make("button", { type: "button", class: "local-leave" }, t("Leave"));
  element.onclick = ({ detail }) => {
    if (detail) element.blur(); // or a player's Space would press it
    if (element.textContent !== t("Leave")) return leave();
    setText(element, seat.home ? t("Again, and all here leave") : t("Again, to leave"));
    setTimeout(() => setText(element, t("Leave")), SURE_MS);
  };
  return element;
}
