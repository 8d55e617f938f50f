// Who plays at this screen, kept for this tab through reloads and changes of game.

/** @typedef {import("./controllers.js").Place} Place */

const STORAGE_KEY = "tilehall-local-players";

/** @type {(code: string | undefined, places: Place[]) => void} */
export function keepPlaces(code, places) {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ code, places }));
  } catch {
    // Storage is blocked, so they last as long as the page.
  }
}

/**
 * Their pads are missing, since a browser may number them anew for each page.
 * @param {string} code
 * @returns {Place[]}
 */
export function storedPlaces(code) {
  try {
    const stored = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "{}");
    /** @type {Place[]} */
    const places = stored.code === code ? stored.places : [];
    return places.map((each) => ({ ...each, controller: { ...each.controller, slots: [] } }));
  } catch {
    return [];
  }
}
