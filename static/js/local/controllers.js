// What each of several players at one screen plays with. Nothing here touches the page.

/**
 * @typedef {object} Pad
 * @property {string} id Its make.
 * @property {number[]} slots None while it is missing. The first steers, and any other mirrors it.
 * @property {boolean} [isListedTwice]
 * @typedef {{half: "left" | "right"} | Pad} Controller
 * @typedef {{local: number, controller: Controller}} Place
 */

const LEFT = { KeyA: "left", KeyD: "right", KeyS: "down" };
const RIGHT = { ArrowLeft: "left", ArrowRight: "right", ArrowDown: "down" };

/** By game, half and key. @type {Record<string, Record<string, Record<string, string>>>} */
export const HALVES = {
  2048: {
    left: { ...LEFT, KeyW: "up", Space: "confirm" },
    right: { ...RIGHT, ArrowUp: "up", Enter: "confirm" },
  },
  tetris: {
    left: { ...LEFT, KeyW: "rotate", KeyQ: "rotateBack", KeyE: "hold", Space: "drop" },
    right: { ...RIGHT, ArrowUp: "rotate", Period: "rotateBack", Slash: "hold", Enter: "drop" },
  },
};

/** @type {(place: Place | undefined) => Pad | undefined} */
export const padOf = (place) => (place && "id" in place.controller ? place.controller : undefined);

/** @param {Place} place */
export const isMissing = (place) => padOf(place)?.slots.length === 0;

/**
 * The left goes first, since whoever had the whole keyboard keeps the arrows.
 * @param {Place[]} places
 */
export const freeHalves = (places) =>
  /** @type {const} */ (["left", "right"]).filter((half) =>
    places.every(({ controller }) => !("half" in controller && controller.half === half)),
  );

/**
 * A slot says nothing of whose pad will next be in it, so a pad that goes gives its slots up.
 * @param {Place[]} places
 * @param {(slot: number) => boolean} isGone
 * @returns {Place[]}
 */
export const afterPadsWent = (places, isGone) =>
  places.map((place) =>
    padOf(place)?.slots.some(isGone)
      ? { ...place, controller: { ...place.controller, slots: [] } }
      : place,
  );

/**
 * A pad that comes goes back to its player only if it can be no other, and nobody else's.
 * @param {Place[]} earlier
 * @param {number} slot
 * @param {(string | undefined)[]} ids Of the pads that are there now, by slot.
 * @returns {Place[]}
 */
export function afterPadCame(earlier, slot, ids) {
  const id = String(ids[slot]);
  const places = afterPadsWent(earlier, (each) => each === slot || !ids[each]);
  const taken = places.flatMap((place) => padOf(place)?.slots ?? []);
  const spare = ids.filter((each, index) => each === id && !taken.includes(index));
  const [owner, other] = places.filter((place) => isMissing(place) && padOf(place)?.id === id);
  if (other || spare.length > 1 || padOf(owner)?.isListedTwice) return places;
  return places.map((place) =>
    place === owner ? { ...place, controller: { id, slots: [slot] } } : place,
  );
}
