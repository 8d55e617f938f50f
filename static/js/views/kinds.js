import { BOXES } from "./boxes.js";
import { WELL } from "./well.js";

/** Each game's boards, for the pages that can show either. */
export const KINDS = { 2048: BOXES, tetris: WELL };
