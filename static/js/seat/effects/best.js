import { all, make } from "../../lib/dom.js";
import { t } from "../../lib/page.js";
import { buzz, play } from "../../lib/sound.js";
import { nudge } from "./sparks.js";

const BADGE_MS = 3000;

/**
 * At the one moment when a game passes the player's best.
 * @param {HTMLElement} seat
 * @param {import("./sparks.js").Sparks} sparks
 * @param {Snapshot} now
 * @param {Snapshot} before
 */
export function celebrateBest(seat, sparks, now, before) {
  if (!now.earlier_best || before.earlier_best) return;
  const badge = make("span", { class: "new-best" }, t("New best!"));
  const figure = now.figures.includes("best") ? "best" : now.figures[0];
  all(`[data-figure=${figure}] dt`, seat)[0].append(badge);
  setTimeout(() => badge.remove(), BADGE_MS);
  nudge(badge, ["scale(0.4)", "scale(1.2)", "none"], 350);
  sparks.burst([0.1, 0.2, 0.8, 0], 16, 9);
  play("record");
  buzz([20, 40, 20]);
}
