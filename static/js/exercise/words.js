// What an exercise asks for, and what its card says at the end.
import { t } from "../lib/page.js";

/**
 * For an exercise that is no lesson's, and so has no words of its own.
 * @param {FromServer.Exercise} exercise
 */
export function taskOf({ goal, amount, source, rules, outline }) {
  const tile = String(amount);
  if (source === "mistake" && goal === "better_move")
    return t("This is from one of your games. Find a better move.");
  /** @type {Record<string, string>} */
  const tasks = {
    better_move: t("Find a better move than the one in your game."),
    survive: rules.length
      ? t("Find a better slide than in your game, and keep your corner for {count} slides.", {
          count: amount,
        })
      : t("Find a better slide than in your game, and last for {count} slides.", { count: amount }),
    tile: rules.length
      ? t("Make a new {tile}, and keep your corner. No new tiles will come.", { tile })
      : t("Make a new {tile}. No new tiles will come.", { tile }),
    corner_tile: outline.length
      ? t("Bring the {tile} back into the marked corner. No new tiles will come.", { tile })
      : t("Make a {tile}, and keep your corner. No new tiles will come.", { tile }),
    marked_tile: t("The marked tile is walled in. Double it where it is, and keep your corner."),
    safe: t("Find the only slide after which no new tile can end the game or cost you the corner."),
    place: t("Fill the marked cells. Any way to them counts."),
    quad: t("Clear four rows at once."),
    spin_single: t("Clear a row with a T-spin."),
    spin_double: t("Clear two rows with one T-spin."),
    spin_triple: t("Clear three rows with one T-spin."),
    combo: t("Make a combo: clear a row with each of the {count} pieces.", { count: amount }),
    dig: t("Dig down, and clear the bottom row."),
    perfect: t("Make a perfect clear: leave nothing in the well."),
  };
  return tasks[goal] ?? "";
}

/** @param {FromServer.Exercise} exercise */
function whatWentWrong({ failure, goal, amount, outline }) {
  const tile = String(amount);
  /** @type {Record<string, string>} */
  const unmet = {
    tile: t("The slides ran out before you made a new {tile}.", { tile }),
    corner_tile: outline.length
      ? t("The slides ran out, and the {tile} is not in the marked corner.", { tile })
      : t("The slides ran out, and no {tile} is in a corner.", { tile }),
    marked_tile: t("The slides ran out before the marked tile was doubled."),
    lines: t("The pieces ran out before enough rows were full."),
    dig: t("The pieces ran out, and the bottom row is still there."),
    perfect: t("The pieces ran out, and some blocks are left."),
  };
  /** @type {Record<string, string>} */
  const faults = {
    same: t("That is the move that you played."),
    better: t("There is a stronger move still."),
    no_better: t("Look again, or take a hint."),
    left_corner: t("Your largest tile left its corner."),
    may_end: t("One unlucky tile could now end the game."),
    may_be_forced: t("The next tile can now force the largest one out of its corner."),
    stuck: t("There is no move left."),
    outside: t("That piece is not inside the marked cells."),
    hole: t("That piece left a hole under it."),
    wasted_keys: t("The place is right, but fewer presses reach it."),
    covered: t("A piece covered a gap that you needed."),
    small_clear: t("You cleared fewer than four rows at once."),
    no_clear: t("A piece cleared no row, which ends a combo."),
    no_spin: t("The T was not turned into a tight spot as its last move."),
    small_spin: t("That was a T-spin, but it cleared too few rows."),
  };
  return faults[String(failure)] ?? unmet[goal] ?? t("The pieces ran out.");
}

/**
 * @param {FromServer.Exercise} exercise
 * @returns {{heading: string, detail?: string}}
 */
export function verdictOf(exercise) {
  const { failure, goal, shown } = exercise;
  if (shown) return { heading: t("Now you try") };
  if (goal === "better_move" && !failure)
    return { heading: t("That is better!"), detail: t("The computer likes that move.") };
  if (!failure) return { heading: t("Solved!") };
  const miss = goal === "better_move" ? t("No better") : t("Not quite");
  const heading = failure === "better" ? t("A little better") : miss;
  return { heading, detail: whatWentWrong(exercise) };
}

/** @param {FromServer.Exercise} exercise */
export function ratingLine({ own_rating, change, is_first_rating }) {
  if (own_rating === null || change === null) return "";
  if (is_first_rating) return t("Tactics rating: {rating}", { rating: String(own_rating) });
  const step = (change < 0 ? "−" : "+") + Math.abs(change);
  return t("Tactics rating: {rating} ({step})", { rating: String(own_rating), step });
}

/** @param {FromServer.Exercise} exercise */
export function stakeLine({ stake, own_rating, tries, successes, fade }) {
  if (tries) {
    const count = t("Lately right: {successes} of {tries}", { successes, tries });
    return fade === 1 ? `${count} · ${t("Now from memory")}` : count;
  }
  if (stake === null) return "";
  if (own_rating === null) return t("This sets your first rating. Leaving after a key is a miss.");
  return t("Rated: a miss costs {count}. So does leaving after a key.", { count: stake });
}
