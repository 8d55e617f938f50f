// One player of each kind of server. Each calls `heard` with every message, and gives back `send`.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { Client } from "colyseus.js";
import WebSocket from "ws";

export async function socket(port, game, heard, read = JSON.parse) {
  const headers = { Cookie: `tilehall_session=${randomBytes(24).toString("base64url")}` };
  if (process.env.HALL_PASSWORD) headers.Authorization = `Bearer ${process.env.HALL_PASSWORD}`;
  const link = new WebSocket(`ws://127.0.0.1:${port}/ws/${game}`, { headers });
  await once(link, "message");
  link.on("message", (data) => heard(read(data)));
  return { link, send: (message) => link.send(JSON.stringify(message)) };
}

async function marathon(port, path, heard) {
  const player = await socket(port, path, heard);
  player.send({ type: "new", mode: "marathon" });
  return player;
}

export const CLIENTS = {
  2048: (port, heard) => socket(port, "2048", heard),
  "2048+": (port, heard) => socket(port, "2048?outcomes=1", heard),
  marathon: (port, heard) => marathon(port, "tetris", heard),
  "marathon+": (port, heard) => marathon(port, "tetris?outcomes=1", heard),

  echo(port, heard) {
    let ack = 0;
    return socket(port, "2048", () => heard({ ack: ++ack }));
  },

  async colyseus(port, heard) {
    const room = await new Client(`ws://127.0.0.1:${port}`).create("solo");
    room.onMessage("snapshot", heard);
    return { send: ({ code, seq }) => room.send("key", { code, seq }) };
  },

  // Its wire format is spoken directly: its own client would run every move again on this side.
  async boardgame(port, heard) {
    const link = new WebSocket(`ws://127.0.0.1:${port}/socket.io/?EIO=4&transport=websocket`);
    const match = randomBytes(8).toString("hex");
    const emit = (...event) => link.send(`42/solo,${JSON.stringify(event)}`);
    await new Promise((resolve) => {
      link.on("message", (data) => {
        const text = String(data);
        if (text === "2") link.send("3");
        else if (text[0] === "0") link.send("40/solo,");
        else if (text.startsWith("40")) emit("sync", match, "0", undefined, 1);
        else if (text.startsWith('42/solo,["sync"')) resolve();
        else if (text.startsWith('42/solo,["update"')) heard(JSON.parse(text.slice(8))[2].G);
      });
    });
    const send = ({ code, seq }) => {
      const payload = { type: "key", args: [code, seq], playerID: "0" };
      emit("update", { type: "MAKE_MOVE", payload }, seq - 1, match, "0");
    };
    return { send };
  },
};
