// How a game went: its board's health move by move, or a round's two stacks and attacks in time.
import { duration, number, t } from "../lib/page.js";
import { isFault } from "./words.js";

const [WIDTH, HEIGHT] = [320, 104];
const [LEFT, RIGHT, TOP, BOTTOM] = [34, WIDTH - 8, 8, HEIGHT - 18];
const MOST_POINTS = 300;
const WELL_ROWS = 20;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} [text]
 */
function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

/** @param {number} share */
const across = (share) => LEFT + (RIGHT - LEFT) * share;
/** @param {number} share */
const up = (share) => BOTTOM - (BOTTOM - TOP) * Math.min(share, 1);

/**
 * What differs between the two graphs. Places are shares of the axes.
 * @typedef {object} Plot
 * @property {(index: number) => [number, number]} placeOf A move's.
 * @property {string[]} acrossLabels At the start, the middle and the end, as are the next.
 * @property {string[]} upLabels
 * @property {Element[]} shapes
 */

/**
 * @param {ReviewedMove[]} moves
 * @returns {Plot}
 */
function healthPlot(moves) {
  const last = Math.max(1, moves.length - 1);
  const stride = Math.ceil(moves.length / MOST_POINTS);
  const [points, undone] = [[`${LEFT},${BOTTOM}`], /** @type {string[]} */ ([])];
  for (let index = 0; index < moves.length; index += stride) {
    const [x, some] = [across(index / last), moves.slice(index, index + stride)];
    points.push(`${x},${up(Math.min(...some.map(({ outlook }) => outlook)))}`);
    if (some.some((each) => each.undone)) undone.push(`M${x} ${TOP}V${BOTTOM}`);
  }
  const band = Math.min(((RIGHT - LEFT) * stride) / last, 8);
  return {
    placeOf: (index) => [index / last, moves[index].outlook],
    acrossLabels: [0, 0.5, 1].map((at) =>
      number(moves[Math.round(at * (moves.length - 1))].number),
    ),
    upLabels: ["0%", "50%", "100%"],
    shapes: [
      shape("path", { class: "graph-undone", d: undone.join(""), "stroke-width": band }),
      shape("polygon", { class: "graph-area", points: `${points.join(" ")} ${RIGHT},${BOTTOM}` }),
      shape("polyline", { class: "graph-own", points: points.slice(1).join(" ") }),
    ],
  };
}

/**
 * @param {ReviewedMove[]} moves
 * @param {FromServer.RoundStory} round
 * @param {number} length In milliseconds.
 * @returns {Plot}
 */
function roundPlot(moves, { heights, rival_heights, attacks }, length) {
  /** @param {[number, number][]} stack */
  const steps = (stack) =>
    `M${LEFT} ${BOTTOM}` +
    stack.map(([ms, rows]) => `H${across(ms / length)}V${up(rows / WELL_ROWS)}`).join("") +
    `H${RIGHT}`;
  /** What was sent rises from the floor, and what came hangs from the top. @param {boolean} isSent */
  const bars = (isSent) =>
    attacks
      .filter((each) => each.is_sent === isSent)
      .map(({ ms, rows }) => {
        const reach = BOTTOM - up(rows / WELL_ROWS);
        return `M${across(ms / length)} ${isSent ? BOTTOM : TOP}v${isSent ? -reach : reach}`;
      })
      .join("");
  const heightAt = (/** @type {number} */ ms) => heights.findLast(([at]) => at <= ms)?.[1] ?? 0;
  return {
    placeOf: (index) => [moves[index].ms / length, heightAt(moves[index].ms) / WELL_ROWS],
    acrossLabels: [0, 0.5, 1].map((at) => duration(at * length)),
    upLabels: ["0", number(WELL_ROWS / 2), number(WELL_ROWS)],
    shapes: [
      shape("path", { class: "graph-sent", d: bars(true) }),
      shape("path", { class: "graph-received", d: bars(false) }),
      shape("path", { class: "graph-rival", d: steps(rival_heights) }),
      shape("path", { class: "graph-own", d: steps(heights) }),
    ],
  };
}

/** @param {Plot} plot */
const axes = ({ acrossLabels, upLabels }) =>
  ["start", "middle", "end"].flatMap((anchor, n) => [
    shape("path", { class: "graph-grid", d: `M${LEFT} ${up(n / 2)}H${RIGHT}` }),
    shape("text", { x: LEFT - 4, y: up(n / 2) + 3.5, "text-anchor": "end" }, upLabels[n]),
    shape("text", { x: across(n / 2), y: HEIGHT - 4, "text-anchor": anchor }, acrossLabels[n]),
  ]);

/**
 * @param {ReviewReport} report With at least one move.
 * @param {number} length The replay's, in milliseconds.
 * @param {(index: number) => void} pick
 */
export function makeGraph({ moves, moments, round }, length, pick) {
  const plot = round ? roundPlot(moves, round, Math.max(length, 1)) : healthPlot(moves);
  const label = round
    ? t("The height of both stacks, and each attack")
    : t("How healthy the board was, move by move");
  const viewBox = `0 0 ${WIDTH} ${HEIGHT}`;
  const element = shape("svg", { class: "graph", viewBox, role: "img", "aria-label": label });
  const cursor = shape("line", { class: "graph-cursor", y1: TOP, y2: BOTTOM });
  /** @type {(index: number, look: string, r: number) => Element} */
  const dot = (index, look, r) => {
    const [x, y] = plot.placeOf(index);
    return shape("circle", { class: look, cx: across(x), cy: up(y), r });
  };
  const indexes = [...moves.keys()];
  const faults = indexes.filter((index) => isFault(moves[index])).slice(0, MOST_POINTS);
  element.append(
    ...axes(plot),
    ...plot.shapes,
    cursor,
    ...faults.map((index) => dot(index, `graph-${moves[index].grade}`, 1.8)),
    ...moments.map((index) => dot(index, "graph-moment", 4)),
  );
  element.onclick = ({ clientX }) => {
    const { left, width } = element.getBoundingClientRect();
    /** @param {number} index */
    const distance = (index) =>
      Math.abs(across(plot.placeOf(index)[0]) - ((clientX - left) / width) * WIDTH);
    /** @type {(some: number[]) => number} */
    const nearest = (some) => some.reduce((a, b) => (distance(b) < distance(a) ? b : a));
    const aimedAt = moments.filter((index) => distance(index) < 6);
    pick(nearest(aimedAt.length ? aimedAt : indexes));
  };
  return {
    element,
    /** @param {number} index */
    point: (index) =>
      cursor.setAttribute("transform", `translate(${across(plot.placeOf(index)[0])})`),
  };
}
