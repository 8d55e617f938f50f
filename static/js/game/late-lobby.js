import { loadScript } from "../lib/late.js";
import { storedPlaces } from "../local/stored.js";

const OWN_SHEETS = ["room", "room-tools", "round", "warm-up"].map((name) => `game/${name}`);
const SHEETS = ["gallery", "badges", ...OWN_SHEETS, "studied", "local"];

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
    if (this.#lobby) return this.#lobby.takesKey(code);
    // Until the lobby has come, nothing tells whose a control is.
    const { room } = this.#game;
    return Boolean(room && storedPlaces(room.code).length);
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
    const { room, view } = this.#game;
    if (this.#lobby) return this.#lobby.show();
    view.root.toggleAttribute("data-phase", Boolean(room)); // which hides the solo controls
    if (room && !this.#isLoading) this.#load();
  }

  async #load() {
    this.#isLoading = true;
    /** @type {typeof import("../room/lobby.js")} */
    const { Lobby } = await loadScript("room/lobby", ...SHEETS);
    this.#lobby = new Lobby(this.#game);
    this.#lobby.show();
  }
}
