// Names that are always whole: they wrap, then shrink, and are never cut.
import { all, make } from "../lib/dom.js";
import { t } from "../lib/page.js";
import { handicaps, teamName } from "../members/words.js";

const SCALES = [1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.42, 0.35, 0.28, 0.2];
/** Below this, a word broken in two reads better than a smaller one. */
const BREAK_WORDS_BELOW = 0.6;

/**
 * A box whose one child `fitText` makes small enough.
 * @param {HTMLElement} text
 */
export const fitted = (text) => make("div", { class: "fitted" }, text);

/** @param {HTMLElement} box */
function overflows(box) {
  const text = /** @type {HTMLElement} */ (box.firstElementChild);
  // A name hides what overflows it, so the box around it would never know.
  const isCut = [text, ...all("bdi", text)].some((each) => each.scrollWidth > each.clientWidth);
  return isCut || text.offsetHeight > box.clientHeight + 1;
}

/**
 * All the boxes take each step together, so that the page is laid out once for each step.
 * @param {HTMLElement} root
 */
export function fitText(root) {
  let boxes = /** @type {HTMLElement[]} */ ([...root.querySelectorAll(".fitted")]);
  for (const scale of SCALES) {
    for (const box of boxes) {
      box.style.setProperty("--fit", String(scale));
      box.toggleAttribute("data-break-words", scale < BREAK_WORDS_BELOW);
    }
    boxes = boxes.filter(overflows);
  }
}

/**
 * Show a member's team and handicaps, and whether they are a bot.
 * @param {HTMLElement} element
 * @param {Member | undefined} member
 */
export function showTraits(element, member) {
  const team = member?.team ?? null;
  const texts = member ? [...handicaps(member), ...(member.bot ? [t("bot")] : [])] : [];
  if (team !== null) texts.unshift(teamName(team));
  if (element.textContent === texts.join("")) return;
  element.replaceChildren(...texts.map((text) => make("span", {}, text)));
  if (team !== null) element.children[0].setAttribute("data-team", String(team));
}
