import { BOXES } from "./2048/boxes.js";
import { STUDIED_WELL } from "./tetris/studied-well.js";
import { WELL } from "./tetris/well.js";

/** Each game's boards, for the pages that can show either. */
export const KINDS = { 2048: BOXES, tetris: WELL };
/** The same with all that the player saw, for replays. */
export const STUDY_KINDS = { 2048: BOXES, tetris: STUDIED_WELL };
