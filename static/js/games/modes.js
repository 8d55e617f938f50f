// The mode picker.
import { all, byId, setText } from "../lib/dom.js";
import { page, t, url } from "../lib/page.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("modes"));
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
 * Its name, and its rule in a line.
 * @param {string} [mode]
 */
export const modeWords = (mode) =>
  all(`#modes [data-mode="${mode}"] > *`).map((part) => part.textContent ?? "");

/**
 * @param {string} [mode]
 * @param {number} [size]
 */
export function variantName(mode = "", size = 0) {
  const [name = ""] = modeWords(mode);
  return size && !page.modes[mode].daily ? `${size}×${size} ${name}` : name;
}

/** @param {Snapshot} snapshot */
export function showMode({ mode, size, challenge, daily, kind }) {
  const rules = page.modes[mode];
  byId("play").dataset.mode = mode;
  byId("play").toggleAttribute("data-plain", rules.plain);
  for (const choice of choices) {
    const isCurrent = choice.dataset.mode === mode || Number(choice.dataset.size) === size;
    choice.setAttribute("aria-pressed", String(isCurrent && challenge === undefined));
    if (choice.dataset.size) choice.toggleAttribute("disabled", rules.daily);
  }
  const goal = choices.find((each) => Number(each.dataset.size) === size)?.dataset.goal;
  for (const each of all("#modes .goal")) setText(each, goal ?? "");
  const board = new URLSearchParams({ game: page.game, mode, ...(size && { size: String(size) }) });
  if (!rules.together)
    byId("scores-link").setAttribute("href", url(rules.ranked ? `scores?${board}` : "scores"));
  const label = { challenge: t("Challenge"), practice: t("Practice") }[String(kind)];
  setText(byId("mode-label"), label ?? daily?.day ?? t("Mode"));
  setText(byId("mode-name"), variantName(mode, size));
}
