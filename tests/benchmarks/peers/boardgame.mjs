import { createRequire } from "node:module";
import { deal, move } from "./move.mjs";

const { Server } = createRequire(import.meta.url)("boardgame.io/server");

const game = {
  name: "solo",
  setup: deal,
  disableUndo: true,
  moves: { key: ({ G }, code, ack) => ({ ...move(G, code), ack }) },
};
// It hands its `port` on to Node's `listen`, which is how it can be kept to loopback.
const port = { host: "127.0.0.1", port: Number(process.argv[2]) };
await Server({ games: [game], origins: [] }).run({ port });
