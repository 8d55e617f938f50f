import { BOXES } from "./boxes.js";
import { studiedWell } from "./studied-well.js";
import { WELL } from "./well.js";

/** Each game's boards, for the pages that can show either. */
export const KINDS = { 2048: BOXES, tetris: WELL };

/**
 * The same with all that the player sees around them.
 * @param {string} game
 * @param {Parameters<typeof studiedWell>[0]} mode
 */
export const kindWithTrays = (game, mode) => (game === "tetris" ? studiedWell(mode) : BOXES);
