// The figures beside a board, in words.

import { duration, number, t } from "../lib/page.js";
import { resultText } from "./occasion.js";
import { ownMember } from "./state.js";

/** @param {Snapshot} now */
export const pace = ({ pieces = 0, ms }) =>
  (ms ? (pieces * 1000) / Math.max(ms, 1000) : 0).toFixed(2);

/**
 * How far a split is behind the best time's, if there is one.
 * @param {FromServer.Split} [split]
 */
export const lagOf = (split) => (split?.best_ms ? split.ms - split.best_ms : null);

/** @type {(mode: string, rival: FromServer.RivalRow) => string} */
export const rivalText = (mode, { value, solved_in: cost }) =>
  resultText(mode, {
    won: cost !== null,
    score: value,
    progress: value,
    ms: cost ?? 0,
    turns: cost ?? 0,
  });

/**
 * By the part that shows each. Programs read `score` and `best`, so those are plain digits.
 * @param {Snapshot} now
 * @param {Room | null} room
 * @returns {Record<string, string>}
 */
export function figureTexts(now, room) {
  const { best, best_ms, lines = 0, goal_lines, rivals = [], daily } = now;
  const { sent = 0, knockouts = 0 } = ownMember(room)?.figures ?? {};
  const own = rivals.findIndex(({ you }) => you);
  const rival = rivals[own - 1] ?? rivals[own + 1];
  const split = now.splits?.at(-1);
  const lag = lagOf(split);
  const gap = lag === null ? "" : (lag < 0 ? "−" : "+") + (Math.abs(lag) / 1000).toFixed(2);
  return {
    score: String(now.score),
    best: best_ms ? duration(best_ms, true) : best_ms === null ? "–" : String(best),
    "rival-name": rival ? (daily ? `${rival.place}. ` : "") + rival.name : "",
    rival: rival ? rivalText(now.mode, rival) : "",
    moves: number(now.moves ?? 0),
    turns_left: number(now.exercise?.turns_left ?? 0),
    par: String(daily?.par ?? "–"),
    sent: number(sent),
    knockouts: number(knockouts),
    level: number(now.level ?? 1),
    lines: goal_lines ? `${lines}/${goal_lines}` : number(lines),
    lines_left: goal_lines ? number(Math.max(goal_lines - lines, 0)) : "–",
    "split-name": split ? t("{count} lines", { count: split.lines }) : t("Split"),
    split: split ? gap || duration(split.ms, true) : "–",
    pace: pace(now),
  };
}
