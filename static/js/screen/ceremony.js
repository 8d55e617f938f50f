// The winner of a round, and the podium of a series.
import { byId, make, reducedMotion } from "../lib/dom.js";
import { t } from "../lib/page.js";
import { play } from "../lib/sound.js";
import { badge, dress } from "../room/badge.js";
import { listFigures } from "../room/figures.js";
import { fitted, nameplate } from "./names.js";
import { verdict, winnersOf } from "./words.js";

const STEPS = [1, 2, 3];
const LOOKS = 16;
const CONFETTI = LOOKS;

/** @param {number} look */
function emblem(look) {
  const element = badge();
  dress(element, look);
  return element;
}

/** @param {FromServer.Line} line */
function figuresOf({ figures }) {
  const pairs = listFigures(figures).map(({ label, text }) =>
    make("div", {}, make("dt", {}, label), make("dd", {}, text)),
  );
  return make("dl", {}, ...pairs);
}

/** @param {FromServer.RoundResult} result */
export function showWinner(result) {
  const winners = winnersOf(result.lines);
  const root = byId("winner");
  const names = () => make("ul", {}, ...winners.map((each) => nameplate("li", each)));
  dress(byId("watching"), winners[0]?.look ?? 0);
  root.style.setProperty("--count", String(winners.length));
  root.replaceChildren(
    make("div", { class: "emblems" }, ...winners.map(({ look }) => emblem(look))),
    fitted(make("p", { class: "verdict" }, verdict(result))),
    winners.length === 1 ? figuresOf(winners[0]) : names(),
  );
}

/**
 * @param {number} place
 * @param {FromServer.Line[]} lines Those who share it.
 */
function step(place, lines) {
  const names = make("div", {}, ...lines.map((each) => nameplate("p", each)));
  const points = make("span", {}, t("Points: {count}", { count: lines[0].points }));
  const block = make("div", { class: "block" }, make("strong", {}, String(place)), points);
  const element = make("li", { "data-step": String(place) }, fitted(names), block);
  dress(element, lines[0].look);
  return element;
}

/** @param {FromServer.Line[]} table */
export function showPodium(table) {
  const steps = STEPS.flatMap((place) => {
    const lines = table.filter((line) => line.place === place);
    return lines.length ? [step(place, lines)] : [];
  });
  dress(byId("watching"), table[0]?.look ?? 0);
  byId("podium").replaceChildren(...steps);
}

/** A fanfare, and a shower of every colour and mark. */
export function cheer() {
  play("win");
  if (reducedMotion.matches) return;
  const pieces = Array.from({ length: CONFETTI }, (_, index) => {
    const piece = emblem(index % LOOKS);
    for (const name of ["--across", "--lag", "--spin"]) {
      piece.style.setProperty(name, String(Math.random()));
    }
    piece.onanimationend = () => piece.remove();
    return piece;
  });
  byId("confetti").replaceChildren(...pieces);
}
