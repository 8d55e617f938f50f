import { actionOf } from "../input/actions.js";
import { api } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { isGuest } from "../lib/guest.js";
import { page, t } from "../lib/page.js";
import { AddDialog, keysOf } from "./add-dialog.js";
import { LocalBoards } from "./boards.js";
import { afterPadCame, freeHalves, HALVES, isPadAt } from "./controllers.js";
import { LocalPlayer } from "./local-player.js";

/** @typedef {import("./controllers.js").Place} Place */

const MOST_AT_A_SCREEN = 4;
const STORAGE_KEY = "tilehall-local-players"; // for this tab, through reloads and changes of game

/** The further people who play a room's rounds at this screen. */
export class LocalPlayers {
  /** @type {Place[]} */
  places = [];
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
    this.#dialog = new AddDialog(this, () => !first && this.#isBetweenRounds && this.hasSpace);
    root.append(this.#boards.element);
    addEventListener("gamepadconnected", ({ gamepad }) => gamepad && this.#meetPad(gamepad.index));
  }

  get game() {
    return this.#room?.game ?? page.game;
  }

  get hasSpace() {
    return this.places.length + Number(Boolean(this.#first)) < MOST_AT_A_SCREEN;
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
  hasPad(slot) {
    return this.places.some(({ controller }) => isPadAt(controller, slot));
  }

  /** @param {number} local */
  nameOf(local) {
    return this.#players.get(local)?.member?.name ?? "…";
  }

  /**
   * What a control does for the page's own player, who keeps whatever nobody else has taken.
   * @param {string} control
   */
  firstPlayersAction(control) {
    const halves = freeHalves(this.places);
    if (control.startsWith("Pad") || halves.length === 2) return actionOf(control);
    const action = halves.length ? HALVES[this.game][halves[0]][control] : undefined;
    return action === "drop" && this.#isBetweenRounds ? "confirm" : action;
  }

  /** They are in one room with whoever said so. */
  setAllReady() {
    for (const player of this.#players.values()) player.setReady(true);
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
      for (const { local } of this.places) this.remove(local);
    if (room && (room.code !== before?.code || room.game !== before.game)) this.#seatAgain(room);
    if (!this.#isBetweenRounds) this.#dialog.close();
    byId("add-local").hidden = isGuest; // the server could not tell them apart
    this.draw();
  }

  /**
   * @param {Place} place
   * @param {string} name
   */
  add(place, name) {
    this.#keep([...this.places, place]);
    this.#seat(place.local, name);
  }

  /** @param {number} local */
  remove(local) {
    this.#players.get(local)?.leave();
    this.#players.delete(local);
    this.#keep(this.places.filter((each) => each.local !== local));
    this.draw();
  }

  draw() {
    const room = this.#room;
    const seats = [this.#first, ...[...this.#players.values()].map(({ seat }) => seat)];
    const states = seats.flatMap((seat) => seat?.state ?? []);
    const isShared = Boolean(room && this.#players.size && this.#boards.draw(room, states));
    this.#root.toggleAttribute("data-shared", isShared);
  }

  /** @param {Room} room */
  async #seatAgain(room) {
    for (const { seat } of this.#players.values()) seat.close();
    this.#players.clear();
    this.#keep(storedPlaces(room.code).filter(({ local }) => !this.#first || local !== page.local));
    if (!this.places.length) return;
    for (const pad of navigator.getGamepads?.() ?? []) if (pad) this.#meetPad(pad.index);
    await this.lookUpPeople();
    if (this.#room?.code !== room.code || this.#room.game !== room.game) return;
    for (const { local } of this.places) if (!this.#players.has(local)) this.#seat(local);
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
    const listener = { changed: () => this.draw(), gone: () => this.remove(local) };
    this.#players.set(local, new LocalPlayer(this.#room, place, { name, controls }, listener));
  }

  /** @param {number} slot */
  #meetPad(slot) {
    const ids = [...navigator.getGamepads()].map((pad) => pad?.id);
    if (this.places.length) this.#keep(afterPadCame(this.places, slot, ids));
  }

  /** @param {Place[]} places */
  #keep(places) {
    this.places = places;
    const [half, other] = freeHalves(places);
    const help = [];
    if (!this.#first && places.length) help.push(t("To get ready, press A, Space or Enter."));
    if (this.#first && half && !other) help.push(t("Your keys:"), " ", keysOf(this.game, half));
    byId("local-help").replaceChildren(...help);
    try {
      sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ code: this.#room?.code, places }));
    } catch {
      // Storage is blocked, so they last as long as the page.
    }
  }
}

/**
 * @param {string} code
 * @returns {Place[]}
 */
function storedPlaces(code) {
  try {
    const stored = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "{}");
    return stored.code === code ? stored.places : [];
  } catch {
    return [];
  }
}
