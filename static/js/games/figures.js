// Which figures the panel shows. Each mode names its own, and the first one leads.
import { all, byId, changeDetector } from "../lib/dom.js";

const hasChanged = changeDetector();

/**
 * @param {string[]} ids Of the elements that hold them. A rival takes the place of `best`.
 * @param {Snapshot} now
 */
export function arrangeFigures(ids, { rivals, daily }) {
  const others = ids.filter((id) => id !== "best" || !(rivals || daily));
  const shown = rivals ? [others[0], "rival", ...others.slice(1)] : others;
  if (!hasChanged(shown)) return;
  const rows = shown.map((id) => /** @type {HTMLElement} */ (byId(id).parentElement));
  for (const row of all(".stats > *")) {
    row.hidden = !rows.includes(row);
    row.classList.toggle("main-stat", row === rows[0]);
  }
  rows[0].parentElement?.prepend(...rows);
}
