import { studiedMarkup } from "../boards/studied-well.js";
import { make } from "../lib/dom.js";
import { Twenty48Face } from "./2048/face.js";
import { TetrisFace } from "./tetris/face.js";
import { SeatView } from "./view.js";

/** @type {(name: string, look?: string) => HTMLElement} */
const part = (name, look = "") => make("div", { "data-part": name, class: look });

/**
 * A seat with no menu around it, for several at one screen and for the warm-up.
 * @param {import("./seat.js").Seat} seat
 * @param {string} game
 * @param {ConstructorParameters<typeof SeatView>[3]} [options]
 */
export function smallView(seat, game, options) {
  const [stage, feats, card] = [part("stage"), part("feats"), part("card", "card")];
  stage.append(game === "tetris" ? studiedMarkup() : part("board", "boxes"));
  stage.querySelector(".boxes")?.setAttribute("aria-hidden", "true");
  feats.append(part("callout"), part("chains"));
  card.hidden = true;
  const root = make("div", { class: "small-seat" }, stage, feats, card);
  return new SeatView(seat, root, game === "tetris" ? TetrisFace : Twenty48Face, options);
}
