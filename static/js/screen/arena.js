// The boards of a round, as large as the screen allows.
import { KINDS } from "../boards/kinds.js";
import { byId, changeDetector } from "../lib/dom.js";
import { handicaps } from "../members/words.js";
import { ArenaCard } from "./arena-card.js";
import { Crowd } from "./crowd.js";
import { arrange } from "./layout.js";
import { fitText } from "./names.js";

/** Someone who is done keeps their spot for this long, so that the room sees what happened. */
const LINGER_MS = 900;

/**
 * Whoever has come first stays large.
 * @param {Member} member
 */
const isDone = ({ status, standing }) => status === "over" || (status === "won" && standing !== 1);

export class Arena {
  /** By seat. @type {Map<number | null, ArenaCard>} */
  #cards = new Map();
  /** @type {Member[]} */
  #players = [];
  /** The seats that may go to the bench. @type {(number | null)[]} */
  #done = [];
  #crowd = new Crowd(byId("crowd"));
  #tallness = 1;
  #lingering = 0;
  #isNewCast = changeDetector();
  #isNewPlan = changeDetector();
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    new ResizeObserver(() => this.#arrange(false)).observe(root);
  }

  /** @param {number | null} seat */
  cardAt(seat) {
    return this.#cards.get(seat);
  }

  clear() {
    this.#isNewCast(null);
    this.#players = [];
    this.#cards.clear();
    this.#root.replaceChildren();
  }

  /** @param {Room} room */
  draw({ game, players, phase }) {
    const kind = KINDS[/** @type {keyof typeof KINDS} */ (game)];
    const field = players
      .filter(({ in_round, board }) => in_round && board.length)
      .sort((a, b) => (a.team ?? 0) - (b.team ?? 0) || (a.seat ?? 0) - (b.seat ?? 0));
    // A room that has changed its format sends no boards, and the last ones stay up.
    if (!field.length) return;
    const leaders = field.filter(({ leading }) => leading);
    const playing = leaders.length ? leaders : field;
    this.#root.parentElement?.toggleAttribute("data-crowded", leaders.length > 0);
    this.#crowd.draw(game, leaders.length ? field : []);
    this.#players = playing;
    const isNew = this.#isNewCast([game, playing.map(({ seat }) => seat)]);
    if (isNew) {
      const kept = leaders.length ? this.#cards : undefined; // leaders come and go within a round
      const cardFor = (/** @type {Member} */ { seat }) =>
        kept?.get(seat) ?? new ArenaCard(kind.create());
      this.#cards = new Map(playing.map((each) => [each.seat, cardFor(each)]));
      const elements = [...this.#cards.values()].map(({ element }) => element);
      for (const each of [...this.#root.children])
        if (!elements.includes(/** @type {HTMLElement} */ (each))) each.remove();
      this.#root.append(...elements.filter((each) => !each.isConnected));
      this.#tallness = kind.tallness(playing[0]);
      this.#done = this.#seatsDone();
    }
    for (const player of playing) this.cardAt(player.seat)?.draw(player);

    if (phase !== "playing") this.#stopLingering();
    else if (String(this.#seatsDone()) !== String(this.#done)) this.#linger();
    const plan = playing.map((each) => [each.name, each.team, each.attack, each.shield]);
    if (this.#isNewPlan(plan) || isNew) this.#arrange(false);
  }

  #seatsDone() {
    const done = this.#players.filter(isDone);
    return done.sort((a, b) => (a.standing ?? 0) - (b.standing ?? 0)).map(({ seat }) => seat);
  }

  #linger() {
    this.#lingering ||= setTimeout(() => {
      this.#lingering = 0;
      this.#done = this.#seatsDone();
      this.#arrange(true);
    }, LINGER_MS);
  }

  #stopLingering() {
    clearTimeout(this.#lingering);
    this.#lingering = 0;
  }

  /** @param {boolean} glides */
  #arrange(glides) {
    const size = this.#root.getBoundingClientRect();
    if (!size.width || !size.height) return;
    const hasTraits = this.#players.some((each) => each.team !== null || handicaps(each).length);
    const needs = { tallness: this.#tallness, hasTraits };
    this.#root.toggleAttribute("data-traits", hasTraits);
    for (const [seat, spot] of arrange(size, [...this.#cards.keys()], this.#done, needs)) {
      this.cardAt(seat)?.moveTo(spot, glides);
    }
    fitText(this.#root);
  }
}
