import { BOXES } from "./2048/boxes.js";
import { WELL } from "./tetris/well.js";

/** Each game's boards, for the pages that can show either. */
export const KINDS = { 2048: BOXES, tetris: WELL };
