// Classic 2048 on 4×4, for the peers: the same move and the same reply as Tilehall's.

const LINES = Object.fromEntries(
  Object.entries({ 37: [0, 4, 1], 38: [0, 1, 4], 39: [3, 4, -1], 40: [12, 1, -4] }).map(
    ([key, [first, across, along]]) => [
      key,
      [0, 1, 2, 3].map((line) => [0, 1, 2, 3].map((at) => first + line * across + at * along)),
    ],
  ),
);

function addTile(cells) {
  const empty = cells.flatMap((tile, square) => (tile ? [] : [square]));
  const square = empty[Math.floor(Math.random() * empty.length)];
  cells[square] = Math.random() < 0.2 ? 4 : 2;
  return square;
}

export function deal() {
  const cells = Array(16).fill(0);
  addTile(cells);
  addTile(cells);
  return { cells, score: 0, moves: 0, motion: null, finished: false };
}

export function move(game, key) {
  if (game.finished) return deal();
  const cells = Array(16).fill(0);
  const motion = { slides: [], merged: [], added: null };
  let score = game.score;
  for (const line of LINES[key] ?? []) {
    let [top, mayMerge] = [-1, false];
    for (const from of line.filter((square) => game.cells[square])) {
      const merges = mayMerge && cells[line[top]] === game.cells[from];
      const to = line[merges ? top : ++top];
      cells[to] += game.cells[from];
      mayMerge = !merges;
      if (merges) score += cells[to];
      if (merges) motion.merged.push(to);
      if (from !== to) motion.slides.push([from, to]);
    }
  }
  if (!motion.slides.length) return game;
  motion.added = addTile(cells);
  const canMerge = (line) => line.some((square, at) => cells[square] === cells[line[at + 1]]);
  const finished = !cells.includes(0) && ![...LINES[37], ...LINES[38]].some(canMerge);
  return { cells, score, moves: game.moves + 1, motion, finished };
}

export function snapshot({ cells, score, moves, motion, finished }, ack) {
  const board = [0, 4, 8, 12].map((start) => cells.slice(start, start + 4));
  const status = finished ? "over" : "playing";
  const fixed = { type: "snapshot", game: "2048", mode: "classic", ranked: true, size: 4 };
  return { ...fixed, status, finished, score, best: score, board, moves, motion, ack };
}
