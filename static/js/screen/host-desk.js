// The host's tools on the big screen, so that someone who does not play needs no other page.
import { Connection } from "../lib/connection.js";
import { byId, dialogById } from "../lib/dom.js";
import { explain } from "../lib/notices.js";
import { page } from "../lib/page.js";
import { ask } from "../lib/question.js";
import { MemberDialog } from "../members/member-dialog.js";
import { toolsDrawer } from "../members/tools.js";

/** It is the host's own socket, which also keeps them in the room. */
export class HostDesk {
  /** @type {Room | null} */
  room = null;
  confirm = ask;
  /** Of whichever game the room plays. */
  connection = {
    request: (/** @type {Outgoing} */ message) => this.#socket.request(message),
  };
  #socket = this.#connect(page.game);
  #drawTools = toolsDrawer(this);
  #member = new MemberDialog(this);
  #takesOver;

  /** @param {boolean} takesOver The host is to sit out, and to start each round themselves. */
  constructor(takesOver) {
    this.#takesOver = takesOver;
    byId("run-here").hidden = true;
    byId("start-now").onclick = () => {
      byId("start-now").blur(); // or the keys of players at this screen would press it
      this.connection.request({ type: "start" });
    };
    byId("members").onclick = ({ target }) => {
      const { id } = /** @type {Element} */ (target).closest("li")?.dataset ?? {};
      if (id) this.#member.open(Number(id));
    };
  }

  /** @param {string} game */
  #connect(game) {
    return new Connection(`ws/${game}`, { message: (message) => this.#hear(message) });
  }

  /** @param {Incoming} message */
  #hear(message) {
    if (message.type === "error") return explain(message);
    if (!("code" in message) || message.code !== page.room) return;
    if (message.type === "moved") {
      this.#socket.close();
      this.#socket = this.#connect(message.game);
    } else this.#show(message.type === "room" ? message : null);
  }

  /** @param {Room | null} room */
  #show(room) {
    const isHost = Boolean(room) && room?.you === room?.host;
    this.room = room;
    for (const id of ["start-now", "open-room"]) byId(id).hidden = !isHost;
    if (!room || room.phase === "playing" || room.phase === "countdown") {
      for (const id of ["room", "member"]) dialogById(id).close();
      return;
    }
    if (this.#takesOver && isHost) {
      this.#takesOver = false;
      this.connection.request({ type: "sit_out" });
      this.connection.request({ type: "settings", manual: true });
    }
    byId("start-now").toggleAttribute("disabled", !room.can_start);
    this.#drawTools(room);
    this.#member.draw();
  }
}
