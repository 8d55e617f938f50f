import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { deal, move, snapshot } from "./move.mjs";

class Solo extends Room {
  onCreate() {
    let game = deal();
    this.setPatchRate(null); // replies are messages, so no state needs syncing
    this.onMessage("key", (client, { code, seq }) => {
      game = move(game, code);
      client.send("snapshot", snapshot(game, seq));
    });
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("solo", Solo);
await server.listen(Number(process.argv[2]), "127.0.0.1");
