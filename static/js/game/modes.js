// The mode picker.
import { all, byId, dialogById, setText } from "../lib/dom.js";
import { page, t, url } from "../lib/page.js";

const dialog = dialogById("modes");
const choices = all("#modes [data-mode], #modes [data-size]");

/** @param {(choice: {mode?: string, size?: number}) => void} open */
export function listenToPicker(open) {
  byId("open-modes").onclick = () => dialog.showModal();
  for (const choice of choices) {
    choice.onclick = () => {
      const { mode, size } = choice.dataset;
      open(mode ? { mode } : { size: Number(size) });
      dialog.close();
    };
  }
}

/**
 * @param {string} [mode]
 * @param {number} [size]
 */
export function variantName(mode = "", size = 0) {
  const { name, daily } = page.modes[mode];
  return size && !daily ? `${size}×${size} ${name}` : name;
}

/** @param {Snapshot} snapshot */
export function showMode(snapshot) {
  const { mode, size, daily, kind } = snapshot;
  const rules = page.modes[mode];
  const goal = String(page.goals[size ?? 0]);
  for (const choice of choices) {
    const isCurrent = choice.dataset.mode === mode || Number(choice.dataset.size) === size;
    choice.setAttribute("aria-pressed", String(isCurrent && (kind === "free" || kind === "daily")));
    if (choice.dataset.size) choice.toggleAttribute("disabled", rules.daily);
    else
      setText(
        choice.children[1],
        page.modes[String(choice.dataset.mode)].line.replace("{goal}", goal),
      );
  }
  const board = new URLSearchParams({ game: page.game, mode, ...(size && { size: String(size) }) });
  if (!rules.together)
    byId("scores-link").setAttribute("href", url(rules.ranked ? `scores?${board}` : "scores"));
  byId("open-modes").toggleAttribute("disabled", kind === "exercise"); // it then tells the step
  const label = { challenge: t("Challenge"), practice: t("Practice") }[String(kind)];
  setText(byId("mode-label"), label ?? daily?.day ?? t("Mode"));
  setText(byId("mode-name"), kind === "duel" ? t("Duel") : variantName(mode, size));
}
