// The podium of a series, in the lobby and on the big screen.
import { make } from "../lib/dom.js";
import { t } from "../lib/page.js";
import { dress, nameplate } from "./badge.js";
import { podiumSteps } from "./scene.js";

/** @param {FromServer.Line[]} lines Those who share it. */
function step(lines) {
  const [{ place, points, look }] = lines;
  const names = make("div", {}, ...lines.map((each) => nameplate("p", each)));
  const total = make("span", {}, t("Points: {count}", { count: points }));
  const element = make(
    "li",
    { "data-step": String(place) },
    make("div", { class: "fitted" }, names),
    make("div", { class: "block" }, make("strong", {}, String(place)), total),
  );
  dress(element, look);
  return element;
}

/** @type {(root: HTMLElement, table: FromServer.Line[]) => void} */
export const drawPodium = (root, table) => root.replaceChildren(...podiumSteps(table).map(step));
