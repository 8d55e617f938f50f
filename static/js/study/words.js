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

/**
 * @param {FromServer.Remark} remark
 * @param {string} [name] The rival's, in a round.
 */
export function sentence({ kind, figures, reason }, name = "") {
  const f = { ...figures, name };
  /** @type {Record<string, string>} */
  const texts = {
    practise: REASONS[String(reason)]?.practise,
    // 2048
    no_corner: t(
      "The board filled up at move {last}. Your largest tile was in a corner after only {percent}% of your moves.",
      f,
    ),
    lost_corner: t(
      "You lost the corner at move {number}, for good. The board filled up at move {last}.",
      f,
    ),
    split_chain: t(
      "From move {number} on, your two largest tiles were apart. The board filled up at move {last}.",
      f,
    ),
    walled_in: t(
      "From move {number} on, some tile was always walled in by much larger ones. The board filled up at move {last}.",
      f,
    ),
    crowded: t(
      "From move {number} on, you never had three free squares. The board filled up at move {last}.",
      f,
    ),
    kept_corner: t("Your largest tile was in a corner after {percent}% of your moves.", f),
    costliest: t("Of the turning points, move {number} cost you the most.", f),
    no_turning_point: t("The computer found no one slide that clearly turned this game."),
    left_corner: t("From move {number}, your largest tile was in no corner for {count} moves.", f),
    bad_luck: t("Move {number} was sound, but its new tile was bad luck.", f),
    // Tetris
    quads: t("Build quads: {count} of your {rows} rows went in small clears.", f),
    hold: t("Use hold: it had the better piece in {count} of your {all} turns.", f),
    pace: t("Play faster: you placed {pace} pieces a second. Try for {goal}.", f),
    finesse: t("Press less: {count} of your {all} pieces took more presses than needed.", f),
    holes: t("Leave fewer holes: {count} of your {all} pieces made one without need.", f),
    digging: t(
      "Dig sooner: {count} of your {all} pieces were put on top of a hole without need.",
      f,
    ),
    worth_points: t("That is worth about {worth} points in a game like this.", f),
    worth_seconds: t("That is worth about {worth} seconds in a game like this.", f),
    worth_attack: t("That is worth about {worth} rows of attack in a round like this.", f),
    worth_survival: t("That would keep you in the game for longer."),
    no_habit: t("The computer found no one habit that held this game back."),
    made_spins: t("You cleared rows with {count} T-spins.", f),
    made_quads: t("You cleared four rows at once {count} times.", f),
    never_held: t("You never used hold. It had the better piece for {count} of {all} faults.", f),
    // A round
    tied: t("You tied with {name}.", f),
    won_team: t("Your team won."),
    lost_team: t("Your team lost."),
    won_left: t("{name} left the round, and you won.", f),
    lost_left: t("You left the round."),
    won_survival: t("You outlasted {name}.", f),
    lost_survival: t("{name} outlasted you.", f),
    won_knockouts: t("You beat {name} on knockouts.", f),
    lost_knockouts: t("{name} beat you on knockouts.", f),
    won_balance: t("You beat {name} on knockouts less top-outs.", f),
    lost_balance: t("{name} beat you on knockouts less top-outs.", f),
    won_sent: t("You beat {name} on rows sent.", f),
    lost_sent: t("{name} beat you on rows sent.", f),
    won_score: t("You beat {name} on score.", f),
    lost_score: t("{name} beat you on score.", f),
    won_lines: t("You beat {name} on rows cleared.", f),
    lost_lines: t("{name} beat you on rows cleared.", f),
    won_goal: t("You reached the goal first."),
    lost_goal: t("{name} reached the goal first.", f),
  };
  return texts[kind] ?? "";
}

/** @param {FromServer.Evidence} evidence */
export function evidenceText({ is_fatal, ...counts }) {
  return is_fatal
    ? t(
        "The computer played {slides} more slides, {runs} times, as a person might. The game ended {own} times after yours, against {better} after the better one.",
        counts,
      )
    : t(
        "The computer played {slides} more slides, {runs} times, as a person might. It ended without the corner {own} times after yours, against {better} after the better one.",
        counts,
      );
}

/**
 * Each label, with the player's figure and the rival's.
 * @param {Record<string, number>} figures A round's verdict's.
 * @returns {[string, number, number][]}
 */
export function roundRows(figures) {
  const labels = {
    knockouts: t("Knockouts"),
    top_outs: t("Top-outs"),
    sent: t("Rows sent"),
    lines: t("Lines"),
    pace: t("Pieces a second"),
  };
  return Object.entries(labels).flatMap(([name, label]) =>
    name in figures ? [[label, figures[name], figures[`rival_${name}`]]] : [],
  );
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
