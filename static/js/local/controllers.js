// What each of several players at one screen plays with. Nothing here touches the page.

/**
 * @typedef {{half: "left" | "right"} | {slot: number, id: string}} Controller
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

/** @type {(controller: Controller, slot: number) => boolean} */
export const isPadAt = (controller, slot) => "slot" in controller && controller.slot === slot;

/**
 * The left goes first, since whoever had the whole keyboard keeps the arrows.
 * @param {Place[]} places
 */
export const freeHalves = (places) =>
  /** @type {const} */ (["left", "right"]).filter((half) =>
    places.every(({ controller }) => !("half" in controller && controller.half === half)),
  );

/**
 * A pad that comes back may get another slot. It is known by its make, among those that are missing.
 * @param {Place[]} places
 * @param {number} slot Of the pad that has come.
 * @param {(string | undefined)[]} ids Of the pads that are there now, by slot.
 * @returns {Place[]}
 */
export function afterPadCame(places, slot, ids) {
  const pads = places.flatMap((place) =>
    "slot" in place.controller ? [{ place, ...place.controller }] : [],
  );
  if (pads.some((each) => each.slot === slot && each.id === ids[slot])) return places;
  const back = pads.find((each) => each.id === ids[slot] && ids[each.slot] !== each.id);
  const displaced = pads.find((each) => each.slot === slot);
  return places.map((place) => {
    if (place === back?.place) return { ...place, controller: { slot, id: back.id } };
    if (place === displaced?.place) return { ...place, controller: { slot: -1, id: displaced.id } };
    return place;
  });
}
