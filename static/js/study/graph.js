// How a game went, move by move.

const [WIDTH, HEIGHT] = [300, 72];
const MARGIN = 5;
const MOST_POINTS = 300;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * @param {ReviewedMove[]} moves At least one.
 * @param {ReviewedMove[]} marked
 * @param {(move: ReviewedMove) => void} pick
 */
export function makeGraph(moves, marked, pick) {
  const across = (/** @type {number} */ index) => (WIDTH * index) / Math.max(1, moves.length - 1);
  const down = (/** @type {number} */ outlook) => HEIGHT - MARGIN - outlook * (HEIGHT - 2 * MARGIN);
  const stride = Math.ceil(moves.length / MOST_POINTS);
  const points = [];
  for (let index = 0; index < moves.length; index += stride) {
    const lowest = Math.min(...moves.slice(index, index + stride).map(({ outlook }) => outlook));
    points.push(`${across(index)},${down(lowest)}`);
  }
  const cursor = shape("line", { y2: HEIGHT });
  const element = shape("svg", { class: "graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img" });
  element.append(
    shape("polygon", { points: `0,${HEIGHT} ${points.join(" ")} ${WIDTH},${HEIGHT}` }),
    shape("polyline", { points: points.join(" ") }),
    cursor,
    ...marked.map((move) =>
      shape("circle", { cx: across(moves.indexOf(move)), cy: down(move.outlook), r: 4 }),
    ),
  );
  element.onclick = ({ clientX }) => {
    const { left, width } = element.getBoundingClientRect();
    const share = Math.max(0, Math.min(1, (clientX - left) / width));
    pick(moves[Math.round(share * (moves.length - 1))]);
  };
  return {
    element,
    /** @param {number} index */
    point: (index) => cursor.setAttribute("transform", `translate(${across(index)})`),
  };
}
