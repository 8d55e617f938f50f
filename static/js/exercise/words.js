// What an exercise asks for, and what its card says at the end.
import { t } from "../lib/page.js";

/** @param {FromServer.Exercise} exercise */
export const taskOf = (exercise) =>
  ({ better_move: t("Find a better move than the one in your game.") })[exercise.goal] ?? "";

/**
 * @param {FromServer.Exercise} exercise
 * @returns {{heading: string, detail: string}}
 */
export function verdictOf({ failure }) {
  if (!failure)
    return { heading: t("That is better!"), detail: t("The computer likes that move.") };
  if (failure === "better")
    return { heading: t("A little better"), detail: t("There is a stronger move still.") };
  const detail =
    failure === "same" ? t("That is the move that you played.") : t("Look again, or take a hint.");
  return { heading: t("No better"), detail };
}
