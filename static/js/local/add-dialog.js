import { ACTIONS_BY_GAME, controlName } from "../input/actions.js";
import { watchGamepads } from "../input/gamepad.js";
import { button, byId, dialogById, make } from "../lib/dom.js";
import { t } from "../lib/page.js";
import { freeHalves, HALVES } from "./controllers.js";

const PAD_SLOTS = 8;
/** @type {Record<string, number>} */
const STEPS = { Pad12: -1, Pad14: -1, Pad13: 1, Pad15: 1 };

/** Who else plays at this screen, and with what. A gamepad can do all that it asks. */
export class AddDialog {
  #dialog = dialogById("local-players");
  #who = /** @type {HTMLSelectElement} */ (byId("local-who"));
  #name = /** @type {HTMLInputElement} */ (byId("local-name"));
  #players;

  /**
   * @param {import("./local-players.js").LocalPlayers} players
   * @param {() => boolean} opensByPad Where a pad that is nobody's steers nothing.
   */
  constructor(players, opensByPad) {
    this.#players = players;
    byId("add-local").onclick = () => this.#open();
    byId("local-keys").onclick = () => this.#add({ half: freeHalves(players.places)[0] });
    this.#who.onchange = () => this.#showName();
    // Or Space, which is a player's, would press the button that opened it.
    this.#dialog.addEventListener("close", () => byId("add-local").blur());
    for (let slot = 0; slot < PAD_SLOTS; slot++)
      watchGamepads({
        takesPad: (each) => each === slot && !players.hasPad(slot),
        press: (control) =>
          this.#dialog.open ? this.#hear(control, slot) : opensByPad() && this.#open(),
        resume() {},
        release() {},
      });
  }

  close() {
    this.#dialog.close();
  }

  async #open() {
    await this.#players.lookUpPeople();
    const { choices } = this.#players;
    this.#who.replaceChildren(
      ...choices.map(({ local, name }) => new Option(name ?? t("Someone new"), String(local))),
    );
    this.#name.value = "";
    this.draw();
    if (!this.#dialog.open) this.#dialog.showModal();
  }

  draw() {
    const { places, game } = this.#players;
    byId("local-list").replaceChildren(...places.map((place) => this.#row(place)));
    byId("local-new").hidden = !this.#canAdd;
    const [half] = freeHalves(places);
    byId("local-keys").hidden = !half;
    byId("local-keys-help").replaceChildren(half ? keysOf(game, half) : "");
    this.#showName();
  }

  get #canAdd() {
    return this.#players.hasSpace && this.#players.choices.length > 0;
  }

  get #needsName() {
    return !this.#players.choices[this.#who.selectedIndex]?.name;
  }

  #showName() {
    byId("local-name-row").hidden = !this.#needsName;
  }

  /** @param {import("./controllers.js").Place} place */
  #row({ local, controller }) {
    const players = this.#players;
    const what = "half" in controller ? keysOf(players.game, controller.half) : t("Gamepad");
    const who = make("span", {}, make("bdi", {}, players.nameOf(local)), make("small", {}, what));
    const remove = () => {
      players.remove(local);
      this.#open();
    };
    return make("li", { class: "setting" }, who, button({}, remove, t("Remove")));
  }

  /**
   * @param {string} control
   * @param {number} slot
   */
  #hear(control, slot) {
    const { length } = this.#who.options;
    if (control in STEPS) {
      this.#who.selectedIndex = (this.#who.selectedIndex + STEPS[control] + length) % length;
      this.#showName();
    } else if (!control.startsWith("PadAxis"))
      this.#add({ slot, id: navigator.getGamepads()[slot]?.id ?? "" });
  }

  /** @param {import("./controllers.js").Controller} controller */
  #add(controller) {
    const name = this.#needsName ? this.#name.value.trim() : "";
    if (this.#canAdd) this.#players.add({ local: Number(this.#who.value), controller }, name);
    this.close();
  }
}

/** @type {(game: string, half: string) => HTMLElement} */
export function keysOf(game, half) {
  const keys = Object.entries(HALVES[game][half]).filter(([, action]) => action !== "confirm");
  const parts = keys.map(([key, action]) =>
    make("span", {}, make("kbd", {}, controlName(key)), ` ${ACTIONS_BY_GAME[game][action].label}`),
  );
  return make("span", { class: "local-keys" }, ...parts);
}
