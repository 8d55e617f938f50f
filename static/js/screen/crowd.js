// A large field on the big screen: everyone small, beside the leaders whom the arena has.
import { BOXES } from "../boards/boxes.js";
import { THUMBNAIL } from "../boards/thumbnail.js";
import { cardOf } from "../members/card.js";
import { Gallery } from "../members/gallery.js";

const LAG_MS = 150; // so it is drawn half as often as the leaders, and in another frame
const NAME_SHARE = 1 / 28; // of the window's height

export class Crowd {
  /** @type {Gallery | null} */
  #gallery = null;
  /** @type {Member[]} */
  #players = [];
  #timer = 0;
  #game = "";
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /**
   * @param {string} game
   * @param {Member[]} players
   */
  draw(game, players) {
    if (game !== this.#game) this.#build(game);
    this.#players = players;
    this.#timer ||= setTimeout(() => {
      this.#timer = 0;
      this.#gallery?.draw(this.#players.map((each) => cardOf(each)));
    }, LAG_MS);
  }

  /** @param {string} game */
  #build(game) {
    // A gallery keeps watching its root, so the next one needs another.
    const root = /** @type {HTMLElement} */ (this.#root.cloneNode());
    this.#root.replaceWith(root);
    [this.#root, this.#game] = [root, game];
    const options = { gap: 4, captionPx: innerHeight * NAME_SHARE };
    this.#gallery = new Gallery(root, game === "tetris" ? THUMBNAIL : BOXES, options);
  }
}
