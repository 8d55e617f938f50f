// A review's remarks and figures, in words.
import { t } from "../lib/page.js";
import { REASONS } from "./reasons.js";

/** @type {Record<string, string>} */
export const GRADES = {
  best: t("Best move"),
  good: t("Good move"),
  inaccuracy: t("Inaccuracy"),
  mistake: t("Mistake"),
  blunder: t("Blunder"),
};

/** @param {ReviewedMove} move */
export const isFault = ({ grade }) => grade !== "best" && grade !== "good";

/** @param {number | null} level */
export function yardstick(level) {
  if (level === null) return "";
  return level ? t("About as accurate as CPU {level}", { level }) : t("On the way to CPU 1");
}

/** What to practise where no placement was at fault. @type {Record<string, string>} */
const SKILLS = {
  finesse: t("Practise finesse: many pieces took more keys than needed."),
  attack: t("Practise clearing four rows at once, which sends the most."),
  speed: t("Practise speed: choose a place for the next piece while this one falls."),
};

/** @param {string} reason */
const practise = (reason) =>
  REASONS[reason]?.practise ?? SKILLS[reason] ?? t("Try the turning points again, below.");

/**
 * @param {FromServer.Remark} remark
 * @param {string} [name] The rival's, in a round.
 */
export function sentence({ kind, figures, reason }, name = "") {
  const f = { ...figures, name, habit: REASONS[String(reason)]?.habit };
  /** @type {Record<string, string>} */
  const texts = {
    sound_run: t("You made {count} sound moves in a row.", f),
    sound_moves: t("Sound moves: {count} of {all}.", f),
    kept_corner: t("You kept your largest tile in a corner {percent}% of the time.", f),
    spins: t("You made {count} T-spins.", f),
    quads: t("You cleared four rows at once {count} times.", f),
    finesse_run: t("You placed {count} pieces in a row with no wasted key.", f),
    habit:
      figures.count === 1
        ? t("{habit} cost you the most, though it happened only once.", f)
        : t("{habit} cost you the most: it happened {count} times.", f),
    costliest: t("Move {number} cost you the most.", f),
    nothing_lost: t("The computer found no mistake in this game."),
    practise: practise(String(reason)),
    no_corner: t("Your largest tile was never in a corner."),
    left_corner: t("At move {number} your largest tile left its corner, for {count} moves.", f),
    lost_corner: t(
      "At move {number} your largest tile left its corner, for the last {count} moves.",
      f,
    ),
    bad_luck: t("Move {number} was sound, but its new tile was bad luck.", f),
    tied: t("You tied with {name}.", f),
    won_left: t("You won because {name} left.", f),
    lost_left: t("You lost because you left the round."),
    won_pace: t(
      "You won on speed: {pace} pieces a second against {rival_pace}, and {attack} rows of attack against {rival_attack}.",
      f,
    ),
    lost_pace: t(
      "{name} won on speed: {rival_pace} pieces a second against your {pace}, and {rival_attack} rows of attack against your {attack}.",
      f,
    ),
    won_attack: t("You won by attacking more: {attack} rows against {rival_attack}.", f),
    lost_attack: t(
      "{name} was not much faster, but attacked more: {rival_attack} rows against your {attack}.",
      f,
    ),
    won_stacking: t("You won by keeping your stack in hand. Rows sent at you: {received}.", f),
    lost_stacking: t(
      "Your own stack lost this round. Rows sent at you: {received}. Mistakes: {faults}.",
      f,
    ),
    won_dash_pace: t("You won on speed: {pace} pieces a second against {rival_pace}.", f),
    lost_dash_pace: t("{name} won on speed: {rival_pace} pieces a second against your {pace}.", f),
    won_dash_stacking: t("You were no faster than {name}, but wasted fewer pieces.", f),
    lost_dash_stacking: t("{name} was no faster than you, but wasted fewer pieces.", f),
  };
  return texts[kind] ?? "";
}

/**
 * Each label and its figure.
 * @param {FromServer.Stats} stats
 * @returns {[string, number][]}
 */
export function statRows(stats) {
  /** @type {Record<string, string>} */
  const clears = {
    single: t("Singles"),
    double: t("Doubles"),
    triple: t("Triples"),
    quad: t("Quads"),
    mini_spin: t("T-spin minis"),
    spin_single: t("T-spin singles"),
    spin_double: t("T-spin doubles"),
    spin_triple: t("T-spin triples"),
  };
  /** @type {[string, number | null][]} */
  const rows = [
    [t("Pieces a second"), stats.pieces_per_second],
    [t("Keys a piece"), stats.keys_per_piece],
    [t("Attack a minute"), stats.attack_per_minute],
    [t("Finesse faults"), stats.finesse_faults],
  ];
  for (const [kind, count] of Object.entries(stats.clears))
    rows.push([clears[kind], count || null]);
  return /** @type {[string, number][]} */ (rows.filter(([, figure]) => figure !== null));
}
