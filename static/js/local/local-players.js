import { actionOf } from "../input/actions.js";
import { api } from "../lib/api.js";
import { byId, make, setText } from "../lib/dom.js";
import { isGuest } from "../lib/guest.js";
import { explain } from "../lib/notices.js";
import { page, t } from "../lib/page.js";
import { ownMember } from "../seat/state.js";
import { AddDialog, keysOf } from "./add-dialog.js";
import { LocalBoards } from "./boards.js";
import {
  afterPadCame,
  afterPadsWent,
  freeHalves,
  HALVES,
  isMissing,
  padOf,
} from "./controllers.js";
import { LocalPlayer } from "./local-player.js";
import { watchSparePads } from "./spare-pads.js";
import { keepPlaces, storedPlaces } from "./stored.js";

/** @typedef {import("./controllers.js").Place} Place */

const MOST_AT_A_SCREEN = 4;

/** The further people who play a room's rounds at this screen. */
export class LocalPlayers {
  /** The page's own player has one too, once they have used a pad. @type {Place[]} */
  places = [];
  #question = make("p", { id: "pad-question", hidden: "" });
  /** @type {Room | null} */
  #room = null;
  /** By number. @type {Map<number, LocalPlayer>} */
  #players = new Map();
  /** @type {FromRoute.People} */
  #people = { people: [], free: [] };
  #boards = new LocalBoards();
  #dialog;
  #root;
  #first;

  /**
   * @param {HTMLElement} root It gets the boards, and `data-shared` while they are wanted.
   * @param {import("../seat/seat.js").Seat} [first] The page's own player, if it has one.
   */
  constructor(root, first) {
    this.#root = root;
    this.#first = first;
    this.#dialog = new AddDialog(this);
    root.append(this.#boards.element);
    addEventListener("gamepadconnected", ({ gamepad }) => gamepad && this.#meetPad(gamepad.index));
    addEventListener("gamepaddisconnected", ({ gamepad }) =>
      this.#keep(afterPadsWent(this.places, (slot) => slot === gamepad.index)),
    );
    byId("offline").after(this.#question);
    watchSparePads({
      isSpare: (slot) => Boolean(this.#room) && this.#isSpare(slot),
      stepped: (step) => this.#dialog.isOpen && this.#dialog.chooseNext(step),
      pressed: (pad, hasWoken) => this.#claim(pad, hasWoken),
    });
  }

  get guests() {
    return this.places.filter((place) => place !== this.#firstPlace);
  }

  get #firstPlace() {
    return this.#first && this.places.find(({ local }) => local === page.local);
  }

  /** The last half stays with the page's own player, unless they have a pad. */
  get spareHalf() {
    const halves = freeHalves(this.places);
    const hasPad = padOf(this.#firstPlace)?.slots.length;
    return this.#first && !hasPad && halves.length < 2 ? undefined : halves[0];
  }

  /** Whose pad the next press on a spare one is taken for. */
  get #asked() {
    const isShared = this.guests.some(padOf);
    return this.guests.find(isMissing) ?? (isShared ? this.places.find(isMissing) : undefined);
  }

  get game() {
    return this.#room?.game ?? page.game;
  }

  get hasSpace() {
    return this.guests.length + Number(Boolean(this.#first)) < MOST_AT_A_SCREEN;
  }

  /**
   * Who could sit down. A big screen leaves out the first person, who may be in another tab.
   * @returns {{local: number, name?: string}[]}
   */
  get choices() {
    const taken = [this.#first ? page.local : 0, ...this.places.map(({ local }) => local)];
    const isFree = (/** @type {number} */ local) => !taken.includes(local);
    const newcomer = this.#people.free.filter(isFree).slice(0, 1);
    const known = this.#people.people.filter(({ local }) => isFree(local));
    return [...known, ...newcomer.map((local) => ({ local }))];
  }

  get #isBetweenRounds() {
    return this.#room?.phase === "waiting" || this.#room?.phase === "finished";
  }

  /** @param {number} slot */
  isFirstPlayersPad(slot) {
    return !this.guests.some(padOf) || padOf(this.#firstPlace)?.slots[0] === slot;
  }

  /** Everyone with a pad is asked in turn for a press. */
  handOutPads() {
    const controller = { id: "", slots: [] }; // nor does its make tell any more
    this.#keep(this.places.map((each) => (padOf(each) ? { ...each, controller } : each)));
  }

  /** @param {number} local */
  nameOf(local) {
    const seat = this.#players.get(local)?.seat ?? (local === page.local ? this.#first : undefined);
    return ownMember(seat?.state.room ?? null)?.name ?? "…";
  }

  /**
   * What a control does for the page's own player, who keeps the keys that nobody has taken.
   * @param {string} control
   */
  firstPlayersAction(control) {
    const halves = freeHalves(this.places);
    if (control.startsWith("Pad") || halves.length === 2) return actionOf(control);
    const action = halves.length ? HALVES[this.game][halves[0]][control] : undefined;
    return action === "drop" && this.#isBetweenRounds ? "confirm" : action;
  }

  /** @param {boolean} ready Which the page's own player says for everyone here. */
  setAllReady(ready) {
    for (const player of this.#players.values()) player.setReady(ready);
  }

  async lookUpPeople() {
    const { ok, body } = await api("GET", "api/people");
    if (ok) this.#people = body;
  }

  /** @param {Room | null} room */
  follow(room) {
    const before = this.#room;
    this.#room = room;
    if (before && room?.code !== before.code)
      for (const { local } of this.places) this.#remove(local);
    if (room && (room.code !== before?.code || room.game !== before.game)) {
      if (room.code !== before?.code) this.#recall(room.code);
      this.#seatAgain(room);
    }
    if (!this.#isBetweenRounds) this.#dialog.close();
    byId("add-local").hidden = isGuest; // the server could not tell them apart
    this.draw();
  }

  /**
   * @param {Place} place
   * @param {string} name
   */
  add(place, name) {
    const slots = padOf(place)?.slots ?? [];
    const others = this.places.filter((each) => !padOf(each)?.slots.some((e) => slots.includes(e)));
    this.#keep([...others, place]);
    this.#seat(place.local, name);
  }

  /** Not while they are cut off, or they would stay in the room as away. @param {number} local */
  dismiss(local) {
    if (this.#players.get(local)?.seat.connection.live === false) explain({ code: "offline" });
    else this.#remove(local);
  }

  /** @param {number} local */
  #remove(local) {
    this.#players.get(local)?.leave();
    this.#players.delete(local);
    this.#keep(this.places.filter((each) => each.local !== local));
  }

  draw() {
    const [first, asked] = [this.#first, this.#asked];
    const sitters = [...this.#players].map(([local, { seat }]) => ({
      seat,
      leave: () => this.dismiss(local),
    }));
    const leave = () => first?.connection.request({ type: "leave" });
    if (first && sitters.length) sitters.unshift({ seat: first, leave });
    else first?.show();
    this.#root.toggleAttribute("data-shared", this.#boards.draw(this.#room, sitters));
    this.#question.hidden = !asked;
    const name = asked ? this.nameOf(asked.local) : "";
    setText(this.#question, t("{name}: press a button on your gamepad.", { name }));
  }

  /** @param {string} code */
  #recall(code) {
    const stored = storedPlaces(code);
    this.#keep(stored.filter((each) => padOf(each) || !this.#first || each.local !== page.local));
    for (const pad of navigator.getGamepads?.() ?? []) if (pad) this.#meetPad(pad.index);
  }

  /** @param {Room} room */
  async #seatAgain(room) {
    for (const { seat } of this.#players.values()) seat.close();
    this.#players.clear();
    this.#boards.draw(null, []);
    if (!this.guests.length) return;
    await this.lookUpPeople();
    if (this.#room?.code !== room.code || this.#room.game !== room.game) return;
    for (const { local } of this.guests) if (!this.#players.has(local)) this.#seat(local);
  }

  /**
   * @param {number} local
   * @param {string} [name]
   */
  #seat(local, name) {
    if (!this.#room) return;
    const first = /** @type {Place} */ (this.places.find((each) => each.local === local));
    const place = () => this.places.find((each) => each.local === local) ?? first;
    const { controls } = this.#people.people.find((each) => each.local === local) ?? {};
    const listener = { changed: () => this.draw(), gone: () => this.#remove(local) };
    this.#players.set(local, new LocalPlayer(this.#room, place, { name, controls }, listener));
  }

  /** @param {number} slot */
  #isSpare(slot) {
    const owner = this.places.find((place) => padOf(place)?.slots.includes(slot));
    const canGive = this.#dialog.isOpen && freeHalves(this.places).length > 0;
    return !owner || (owner === this.#firstPlace && canGive);
  }

  /**
   * @param {import("./controllers.js").Pad} controller
   * @param {boolean} hasWoken That press answers no question.
   */
  #claim(controller, hasWoken) {
    if (this.#dialog.isOpen) return this.#dialog.add(controller);
    const isFirsts = !this.guests.some(padOf) || (!this.#firstPlace && this.#isBetweenRounds);
    const ofItsMake = this.places.find(
      (each) => isMissing(each) && padOf(each)?.id === controller.id,
    );
    const asked =
      padOf(this.#asked)?.id === controller.id ? this.#asked : (ofItsMake ?? this.#asked);
    const local = asked?.local ?? (this.#first && isFirsts ? page.local : undefined);
    if (local === undefined) {
      if (!this.#first && this.#isBetweenRounds && this.hasSpace) this.#dialog.open();
    } else if (!hasWoken || !this.guests.some(padOf)) {
      const known = this.places.map((each) =>
        each.local === local ? { local, controller } : each,
      );
      this.#keep(asked || this.#firstPlace ? known : [...known, { local, controller }]);
    }
  }

  #showHelp() {
    const [half, other] = freeHalves(this.places);
    const help = [];
    if (!this.#first && this.places.length)
      help.push(t("To get ready, press Space, Enter or a gamepad’s A."));
    if (this.#first && half && !other) help.push(t("Your keys:"), " ", keysOf(this.game, half));
    if (this.#first && !this.#firstPlace && this.guests.some(padOf))
      help.push(make("div", {}, t("To use a gamepad yourself, press a button on it.")));
    byId("local-help").replaceChildren(...help);
  }

  /** @param {number} slot */
  #meetPad(slot) {
    const ids = [...navigator.getGamepads()].map((pad) => pad?.id);
    if (this.places.length) this.#keep(afterPadCame(this.places, slot, ids));
  }

  /** @param {Place[]} places */
  #keep(places) {
    this.places = places;
    this.#showHelp();
    this.draw();
    keepPlaces(this.#room?.code, this.guests.length ? places : []);
  }
}
