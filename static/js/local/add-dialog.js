import { ACTIONS_BY_GAME, controlName } from "../input/actions.js";
import { button, byId, dialogById, make } from "../lib/dom.js";
import { t } from "../lib/page.js";
import { freeHalves, HALVES, padOf } from "./controllers.js";

/** Who else plays at this screen, and with what. A gamepad can do all that it asks. */
export class AddDialog {
  #dialog = dialogById("local-players");
  #who = /** @type {HTMLSelectElement} */ (byId("local-who"));
  #name = /** @type {HTMLInputElement} */ (byId("local-name"));
  #players;

  /** @param {import("./local-players.js").LocalPlayers} players */
  constructor(players) {
    this.#players = players;
    byId("add-local").onclick = () => this.open();
    byId("local-keys").onclick = () => this.add({ half: freeHalves(players.places)[0] });
    byId("swap-pads").onclick = () => {
      players.handOutPads();
      this.close();
    };
    this.#who.onchange = () => this.#showName();
    // Or Space, which is a player's, would press the button that opened it.
    this.#dialog.addEventListener("close", () => byId("add-local").blur());
  }

  get isOpen() {
    return this.#dialog.open;
  }

  close() {
    this.#dialog.close();
  }

  async open() {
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
    const { guests, game, spareHalf: half } = this.#players;
    byId("local-list").replaceChildren(...guests.map((place) => this.#row(place)));
    byId("swap-pads").hidden = !guests.some(padOf);
    byId("local-new").hidden = !this.#canAdd;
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
      players.dismiss(local);
      this.open();
    };
    return make("li", { class: "setting" }, who, button({}, remove, t("Remove")));
  }

  /** @param {number} step */
  chooseNext(step) {
    const { length } = this.#who.options;
    this.#who.selectedIndex = (this.#who.selectedIndex + step + length) % length;
    this.#showName();
  }

  /** @param {import("./controllers.js").Controller} controller */
  add(controller) {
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
