import { api, sleep } from "../lib/api.js";
import { loadStyles } from "../lib/late.js";

const RETRY_MS = 1000;

/** Stands in for the lobby, which is fetched only for a player who enters a room. */
export class LateLobby {
  /** While the page itself arranges the next round, the steps are not worth showing. */
  isHidden = false;
  /** @type {import("../room/lobby.js").Lobby | null} */
  #lobby = null;
  #isLoading = false;
  #game;

  /** @param {import("./game-page.js").GamePage} game */
  constructor(game) {
    this.#game = game;
  }

  get locals() {
    return this.#lobby?.locals;
  }

  warmUp() {
    this.#lobby?.warmUp();
  }

  /** @param {number} code */
  takesKey(code) {
    return Boolean(this.#lobby?.takesKey(code));
  }

  /**
   * @param {() => Promise<Incoming>} arrange Not called while another is under way.
   * @returns {Promise<Incoming | null>}
   */
  async hideDuring(arrange) {
    if (this.isHidden) return null;
    this.isHidden = true;
    const answer = await arrange();
    this.isHidden = false;
    this.show();
    return answer;
  }

  show() {
    const { room, seat } = this.#game;
    if (this.#lobby) return this.#lobby.show();
    seat.root.toggleAttribute("data-phase", Boolean(room)); // which hides the solo controls
    if (room && !this.#isLoading) this.#load();
  }

  async #load() {
    this.#isLoading = true;
    try {
      const styles = loadStyles(
        "gallery",
        "badges",
        "game/room",
        "game/room-tools",
        "game/round",
        "game/warm-up",
        "studied",
        "local",
      );
      const { Lobby } = await import("../room/lobby.js");
      await styles;
      this.#lobby = new Lobby(this.#game);
      this.#lobby.show();
    } catch {
      // A browser never asks twice for a script, so it takes a new page, once the server answers.
      while (!(await api("GET", "healthz")).status) await sleep(RETRY_MS);
      setTimeout(() => location.reload(), RETRY_MS);
    }
  }
}
