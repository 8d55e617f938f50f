// Which card lies over the board.

import { page, t } from "../lib/page.js";
import { conclusion, introduction } from "./occasion.js";
import { awaitsDaily } from "./state.js";

/**
 * @param {import("./state.js").SeatState} state
 * @param {Pick<import("./view.js").Face, "card" | "out">} face
 * @returns {Card | null}
 */
export function cardFor(state, face) {
  const { snapshot: now, beatsLeft, isIntroduced } = state;
  if (awaitsDaily(state)) return { heading: t("Preparing the daily…") };
  if (!now || beatsLeft !== null) return null;
  if (page.modes[now.mode].together) return roundCard(now, face.out);
  const card = face.card(now);
  if (card?.figure) return conclusion(card, now);
  const isAtStart = now.status === "ready" || (now.moves === 0 && !isIntroduced);
  return (isAtStart && introduction(now)) || card;
}

/** @type {(now: Snapshot, out: string) => Card | null} */
function roundCard({ status, replay, withdrawn }, out) {
  if ((status !== "over" && status !== "won") || replay) return null;
  const ending = status === "won" ? t("Finished!") : out;
  const heading = withdrawn ? withdrawalText(withdrawn) : ending;
  return { heading, detail: t("The others are still playing.") };
}

/** @param {NonNullable<Snapshot["withdrawn"]>} why */
export const withdrawalText = (why) =>
  ({
    away: t("You were away too long"),
    idle: t("You were idle too long"),
    left: t("You left this round"),
  })[why];
