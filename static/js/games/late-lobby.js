// Stands in for the lobby, which is fetched only for a player who enters a room.
import { byId } from "../lib/dom.js";
import { loadStyles, url } from "../lib/page.js";

const RETRY_MS = 1000;

export class LateLobby {
  /** @type {Room | null} */
  room = null;
  /** @type {import("../room/lobby.js").Lobby | null} */
  #lobby = null;
  #isLoading = false;
  #parts;

  /** @param {ConstructorParameters<typeof import("../room/lobby.js").Lobby>} parts */
  constructor(...parts) {
    this.#parts = parts;
  }

  get isOpen() {
    return Boolean(this.#lobby?.isOpen);
  }

  toggleReady() {
    this.#lobby?.toggleReady();
  }

  holdResults() {
    this.#lobby?.holdResults();
  }

  /** @param {Room | null} room */
  show(room) {
    this.room = room;
    if (this.#lobby) return this.#lobby.show(room);
    byId("play").toggleAttribute("data-phase", Boolean(room)); // which hides the solo controls
    if (room && !this.#isLoading) this.#load();
  }

  async #load() {
    this.#isLoading = true;
    try {
      const styles = loadStyles("room", "badges", "game/lobby", "game/round");
      const { Lobby } = await import("../room/lobby.js");
      await styles;
      this.#lobby = new Lobby(...this.#parts);
      this.#lobby.show(this.room);
    } catch {
      // A browser never asks twice for a script, so it takes a new page, once the server answers.
      while (!(await fetch(url("healthz")).catch(() => null)))
        await new Promise((done) => setTimeout(done, RETRY_MS));
      setTimeout(() => location.reload(), RETRY_MS);
    }
  }
}
