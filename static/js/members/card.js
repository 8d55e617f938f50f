import { make, setText } from "../lib/dom.js";
import { number } from "../lib/page.js";
import { badge, dress, showPlace } from "./badge.js";
import { listFigures } from "./figures.js";
import { withdrawalNote } from "./words.js";

/**
 * @typedef {BoardView & Caption} CardView
 * @typedef {object} Caption
 * @property {string} name
 * @property {string} status
 * @property {number | null} place
 * @property {string} figure
 * @property {number} [id]
 * @property {number | null} [bot]
 * @property {number} [look]
 * @property {boolean} [isChosen]
 * @property {boolean} [isAlly]
 */

/** One player's board, under their place, name and figure. */
export class PlayerCard {
  place = make("span", { class: "place" });
  name = make("bdi");
  figure = make("span", { class: "card-figure" });
  #board;

  /** @param {ReturnType<BoardKind["create"]>} made */
  constructor({ element, board }) {
    const caption = make("figcaption", {}, this.place, badge(), this.name, this.figure);
    this.element = make("figure", {}, caption, element);
    this.#board = board;
  }

  /** @param {CardView} view */
  update = (view) => {
    const { element } = this;
    if (element.dataset.status !== view.status) element.dataset.status = view.status;
    element.toggleAttribute("data-bot", Boolean(view.bot));
    element.toggleAttribute("data-chosen", Boolean(view.isChosen));
    element.toggleAttribute("data-ally", Boolean(view.isAlly));
    if (view.look !== undefined) dress(element, view.look);
    showPlace(this.place, view.place);
    setText(this.name, view.name);
    setText(this.figure, view.figure);
    this.#board.draw(view);
  };
}

/**
 * @param {Member} member
 * @param {Member} [me]
 */
export function cardOf(member, me) {
  const figure =
    withdrawalNote(member) || (listFigures(member.figures)[0]?.text ?? number(member.score));
  return {
    ...member,
    place: member.standing,
    figure: figure === "0" ? "" : figure, // the name needs the space more
    isAlly: member.side !== null && member.side === me?.side,
  };
}
