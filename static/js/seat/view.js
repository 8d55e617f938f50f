import { partsOf, setText } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import { page } from "../lib/page.js";
import { play } from "../lib/sound.js";
import { cardDrawer } from "./card.js";
import { cardFor, withdrawalText } from "./card-words.js";
import { figureDrawer } from "./figures.js";
import { hasTask, outcomeOf } from "./state.js";

/**
 * What differs between the games.
 * @typedef {object} Face
 * @property {BoardKind} kind
 * @property {string} out What a player is told whose part in a round is over.
 * @property {(now: Snapshot, outcome?: Outcome) => void} draw With a key's outcome laid over.
 * @property {(now: Snapshot, before: Snapshot | null) => void} react Sounds and effects, once a snapshot.
 * @property {(now: Snapshot) => Card | null} card
 * @property {(now: Snapshot) => boolean} showsFirstRule Whether the player has used it.
 * @property {() => void} [read]
 * @property {() => boolean} [revealsResult] Shows a final result that was held back, if there is one.
 */

/** A seat as one element shows it, at any size. It draws whichever parts the element has. */
export class SeatView {
  #drawFigures;
  #drawCard;
  #ownCard;

  /**
   * @param {import("./seat.js").Seat} seat
   * @param {HTMLElement} root
   * @param {new (view: SeatView) => Face} GameFace
   * @param {object} [options]
   * @param {(now: Snapshot) => Card | null | undefined} [options.card] Undefined for the usual one.
   * @param {HTMLElement} [options.offer] For the card that a game starts from.
   */
  constructor(seat, root, GameFace, { card, offer } = {}) {
    this.seat = seat;
    this.input = seat.input;
    this.root = root;
    this.part = partsOf(root);
    this.#ownCard = card;
    this.#drawFigures = figureDrawer(this);
    this.#drawCard = cardDrawer(this, offer);
    this.face = new GameFace(this);
  }

  get state() {
    return this.seat.state;
  }

  draw() {
    const { root, part, state, face } = this;
    const { snapshot: now, advice, beatsLeft, room } = state;
    if (!(now && page.modes[now.mode])) return;
    const { plain, together, ranked } = page.modes[now.mode];
    if (root.dataset.mode !== now.mode) root.dataset.mode = now.mode;
    root.toggleAttribute("data-plain", plain);
    root.toggleAttribute("data-exercise", "exercise" in now);
    const isApart = hasTask(now) || now.kind === "duel";
    part("unranked").toggleAttribute("hidden", now.ranked || together || !ranked || isApart);
    if (!room) setText(part("countdown"), beatsLeft || ""); // a room has a countdown of its own
    face.draw({ ...now, advice }, outcomeOf(state));
    this.#drawFigures(now);
    const card = this.#ownCard?.(now);
    this.#drawCard(card === undefined ? cardFor(state, face) : card, now);
  }

  /**
   * @param {Snapshot} now
   * @param {Snapshot | null} before
   */
  react(now, before) {
    if (!page.modes[now.mode]) return; // a big screen knows only the modes of rooms
    this.face.react(now, before);
    // A round that ends by it has no card on which to say why.
    if (now.withdrawn && now.replay && !before?.replay && this === this.seat.home)
      toast(withdrawalText(now.withdrawn));
    const hasEnded =
      before?.status === "playing" && (now.status === "won" || now.status === "over");
    if (hasEnded && !page.modes[now.mode].together) play(now.status === "won" ? "win" : "lose");
  }
}
