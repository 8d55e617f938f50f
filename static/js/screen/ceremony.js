// The winner of a round, and the podium of a series.
import { byId, make, reducedMotion } from "../lib/dom.js";
import { play } from "../lib/sound.js";
import { badge, dress, nameplate } from "../members/badge.js";
import { listFigures } from "../members/figures.js";
import { drawPodium } from "../members/podium.js";
import { verdictText, withdrawalText } from "../members/words.js";
import { fitted } from "./names.js";

const CONFETTI = 16;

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

/** @param {Room} room */
export function showWinner(room) {
  const winners = room.result?.lines.filter(({ id }) => room.verdict?.winners.includes(id)) ?? [];
  const root = byId("winner");
  const names = () => make("ul", {}, ...winners.map((each) => nameplate("li", each)));
  dress(byId("watching"), winners[0]?.look ?? 0);
  root.style.setProperty("--count", String(winners.length));
  root.replaceChildren(
    make("div", { class: "emblems" }, ...winners.map(({ look }) => emblem(look))),
    fitted(make("p", { class: "who-won" }, verdictText(room, false))),
    winners.length === 1 ? figuresOf(winners[0]) : names(),
    withdrawalText(room) && make("p", { class: "why" }, withdrawalText(room)),
  );
}

/** @param {FromServer.Line[]} table */
export function showPodium(table) {
  dress(byId("watching"), table[0]?.look ?? 0);
  drawPodium(byId("podium"), table);
}

/** A fanfare, and a shower of colours and marks. */
export function cheer() {
  play("win");
  if (reducedMotion.matches) return;
  const pieces = Array.from({ length: CONFETTI }, (_, index) => {
    const piece = emblem(index);
    for (const name of ["--across", "--lag", "--spin"]) {
      piece.style.setProperty(name, String(Math.random()));
    }
    piece.onanimationend = () => piece.remove();
    return piece;
  });
  byId("confetti").replaceChildren(...pieces);
}
