// The mode picker.
import { all, byId, setText } from "../lib/dom.js";
import { page, url } from "../lib/page.js";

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

/** @param {string} [mode] */
export const modeName = (mode) =>
  document.querySelector(`#modes [data-mode="${mode}"] strong`)?.textContent ?? "";

/** @param {Snapshot} snapshot */
export function showMode({ mode, size }) {
  byId("play").dataset.mode = mode;
  byId("play").toggleAttribute("data-plain", page.modes[mode].plain);
  for (const choice of choices) {
    const isCurrent = choice.dataset.mode === mode || Number(choice.dataset.size) === size;
    choice.setAttribute("aria-pressed", String(isCurrent));
  }
  const goal = choices.find((each) => Number(each.dataset.size) === size)?.dataset.goal;
  for (const each of all("#modes .goal")) setText(each, goal ?? "");
  const board = new URLSearchParams({ game: page.game, mode, ...(size && { size: String(size) }) });
  if (!page.modes[mode].together) byId("scores-link").setAttribute("href", url(`scores?${board}`));
  const name = modeName(mode);
  setText(byId("mode-name"), size ? `${size}×${size} ${name}` : name);
}
