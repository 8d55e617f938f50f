// Sharing an area out between boards.

/**
 * Cut an area into equal cells, row by row, with a short last row in the middle.
 * @param {Area} area
 * @param {number} count
 * @param {number} columns
 * @param {number} gap
 * @returns {Area[]}
 */
export function cut(area, count, columns, gap) {
  const width = (area.width + gap) / columns - gap;
  const height = (area.height + gap) / Math.ceil(count / columns) - gap;
  return Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / columns);
    const missing = Math.max(0, (row + 1) * columns - count);
    const x = area.x + ((index % columns) + missing / 2) * (width + gap);
    return { x, y: area.y + row * (height + gap), width, height };
  });
}

/**
 * Try each number of rows and each shape of card, and keep what gives the largest boards.
 * @template {{boardWidth: number}} Furnished
 * @param {Area} area
 * @param {number} count
 * @param {number} gap
 * @param {((cell: Area) => Furnished)[]} shapes
 */
export function grid(area, count, gap, shapes) {
  const options = Array.from({ length: count }, (_, index) =>
    cut(area, count, Math.ceil(count / (index + 1)), gap),
  ).flatMap((cells) => shapes.map((furnish) => cells.map(furnish)));
  return options.reduce((best, each) => (each[0].boardWidth > best[0].boardWidth ? each : best));
}
