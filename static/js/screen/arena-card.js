// A player's card at the arena's size, where it also moves and takes hits.
import { make, reducedMotion, setText } from "../lib/dom.js";
import { t } from "../lib/page.js";
import { badge } from "../members/badge.js";
import { PlayerCard } from "../members/card.js";
import { listFigures } from "../members/figures.js";
import { fitted, showTraits } from "./names.js";

const GLIDE_MS = 600;
const JOLT_MS = 400;
const KNOCKOUT_MS = 1500;
const PLAIN_BELOW_PX = 100;

/**
 * @param {Member} member
 * @param {string} figure
 */
function stampFor({ status, left, away }, figure) {
  if (status === "won") return `✓ ${figure}`;
  if (status === "over") return t("Out");
  if (left) return t("Gone");
  return away ? t("Away") : "";
}

export class ArenaCard extends PlayerCard {
  /** @type {Spot | null} */
  #spot = null;
  /** @type {Animation | undefined} */
  #jolt;
  #label = make("span");
  #traits = make("div", { class: "traits" });
  #stamp = make("span", { class: "stamp" });
  #pit;

  /** @param {ReturnType<BoardKind["create"]>} made */
  constructor(made) {
    super(made);
    const figure = make("p", {}, this.#label, this.figure);
    this.#pit = make("div", { class: "pit" }, made.element, this.#stamp);
    this.element.replaceChildren(
      make("figcaption", {}, badge(), fitted(this.name)),
      this.#pit,
      make("div", { class: "facts" }, make("div", {}, this.place, figure)),
      make("div", { class: "fitted terms" }, this.#traits),
    );
  }

  /** @param {Member} member */
  draw(member) {
    const [{ text = "", label = "" } = {}] = listFigures(member.figures);
    this.update({ ...member, place: member.standing, figure: text });
    setText(this.#label, label);
    setText(this.#stamp, stampFor(member, text));
    showTraits(this.#traits, member);
  }

  /** The middle of the board, in the window. */
  get centre() {
    const { x, y, width, height } = this.#pit.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  }

  /**
   * @param {Spot} spot
   * @param {boolean} glides
   */
  moveTo(spot, glides) {
    const { element } = this;
    const from = this.#spot;
    const { shape, ...sizes } = spot;
    this.#spot = spot;
    element.dataset.shape = shape;
    element.toggleAttribute("data-plain", spot.boardWidth < PLAIN_BELOW_PX);
    for (const [name, px] of Object.entries(sizes)) {
      element.style.setProperty(`--${name.replace(/[A-Z]/, "-$&").toLowerCase()}`, `${px}px`);
    }
    if (!from || !glides || reducedMotion.matches) return;
    // It is laid out once, at its new size, and only its picture travels.
    const dx = from.x + from.width / 2 - (spot.x + spot.width / 2);
    const dy = from.y + from.height / 2 - (spot.y + spot.height / 2);
    const scale = Math.min(from.width / spot.width, from.height / spot.height);
    const transform = [`translate(${dx}px, ${dy}px) scale(${scale})`, "none"];
    element.animate({ transform }, { duration: GLIDE_MS, easing: "ease-in-out" });
  }

  /** Take a hit. One at a time, so that a hail of them is no flicker. */
  jolt() {
    if (reducedMotion.matches || this.#jolt?.playState === "running") return;
    const translate = ["0 0", "0 0.35em", "0 -0.15em", "0 0"];
    this.#jolt = this.element.animate({ translate }, { duration: JOLT_MS, easing: "ease-out" });
  }

  markKnockout() {
    if (this.#pit.querySelector(".knockout")) return;
    const mark = make("span", { class: "stamp knockout" }, t("K.O."));
    this.#pit.append(mark);
    setTimeout(() => mark.remove(), KNOCKOUT_MS);
  }
}
