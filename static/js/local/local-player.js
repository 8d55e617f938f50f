import { ACTIONS_BY_GAME, ENTER, Keymap } from "../input/actions.js";
import { dialogIsOpen } from "../input/keyboard.js";
import { isCutOff } from "../lib/notices.js";
import { asPerson, page } from "../lib/page.js";
import { DEFAULTS } from "../lib/settings.js";
import { Seat } from "../seat/seat.js";
import { ownMember } from "../seat/state.js";
import { HALVES, padOf } from "./controllers.js";

const QUIET_MS = 1200; // a button that was pressed for the game must not answer the lobby
/** Between rounds, whether each says ready. @type {Record<string, boolean>} */
const READINESS = { Pad0: true, Pad9: true, Space: true, Enter: true, Pad1: false };

/** One further person at this screen, as a whole player in the room. */
export class LocalPlayer {
  #busyAt = performance.now();
  #name;

  /**
   * @param {{code: string, game: string}} room
   * @param {() => import("./controllers.js").Place} place
   * @param {{name?: string, controls?: FromRoute.Controls}} person With a name, they are new.
   * @param {{changed(): void, gone(): void}} listener
   */
  constructor({ code, game }, place, { name, controls }, listener) {
    const keymap = new Keymap(game, () => controls?.bindings ?? {});
    /** @param {string} control */
    const actionOf = (control) => {
      const { controller } = place();
      if ("half" in controller) return HALVES[game][controller.half][control];
      return control.startsWith("Pad") ? keymap.actionOf(control) : undefined;
    };
    this.#name = name;
    /** @type {Seat} */
    this.seat = new Seat(asPerson(`ws/${game}?outcomes=1&beside=1`, place().local), {
      actionOf,
      actions: ACTIONS_BY_GAME[game],
      timing: { ...DEFAULTS, ...controls },
      isLate: true,
      takesPad: (slot) => padOf(place())?.slots[0] === slot,
      // Outside a round, a key would go to the person's own saved game.
      takesKey: (key) => key === ENTER || !this.#isPlaying,
      command: (action) => {
        const leave = this.seat.view?.root.querySelector("button.local-leave");
        if (action === "restart" && this.seat.state.room?.phase === "playing")
          /** @type {HTMLElement | null} */ (leave)?.click();
      },
      intercept: (control) =>
        (control.startsWith("Pad") || Boolean(actionOf(control))) && this.#answerLobby(control),
      heard: (message, isFirst, earlier) => {
        if (isFirst) this.#join(code, listener.gone);
        if (message.type === "left" && message.code === code) listener.gone();
        if (this.#isPlaying) this.#busyAt = performance.now();
        if (this.member?.name !== ownMember(earlier.room)?.name) listener.changed();
      },
    });
  }

  get member() {
    return ownMember(this.seat.state.room);
  }

  get #isPlaying() {
    const { snapshot } = this.seat.state;
    return Boolean(snapshot && page.formats[snapshot.mode] && snapshot.status === "playing");
  }

  /** @param {boolean} ready */
  setReady(ready) {
    this.seat.connection.send({ type: "ready", ready });
  }

  leave() {
    this.seat.connection.send({ type: "leave" });
    this.seat.close();
  }

  /**
   * Joining again changes nothing, so every new socket does.
   * @param {string} room
   * @param {() => void} refused
   */
  async #join(room, refused) {
    const { connection } = this.seat;
    if (this.#name) await connection.request({ type: "name", name: this.#name });
    this.#name = undefined;
    const answer = await connection.request({ type: "join", room });
    if (answer.type === "error" && !isCutOff(answer) && answer.code !== "wrong_game") refused();
  }

  /** @param {string} control */
  #answerLobby(control) {
    const isForPage =
      !control.startsWith("Pad") && document.activeElement?.matches("input, button, a");
    if (!(control in READINESS) || this.#isPlaying || isForPage || dialogIsOpen()) return false;
    if (performance.now() - this.#busyAt > QUIET_MS) this.setReady(READINESS[control]);
    return true;
  }
}
