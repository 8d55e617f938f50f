import { byId, make } from "../dom.js";
import { t } from "../page.js";

const TOAST_MS = 5000;
let timer = 0;

/** @param {string} text */
export function toast(text) {
  const element = byId("toast");
  // An open dialog covers everything that is not inside it.
  (document.querySelector("dialog[open]:not(#question)") ?? document.body).append(byId("toasts"));
  element.textContent = text;
  element.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => element.toggleAttribute("hidden", true), TOAST_MS);
}

/** @param {Problem} problem */
export function explain({ code }) {
  if (code === "wrong_game") return; // the page moves to the right one
  /** @type {Record<string, string>} */
  const texts = {
    bad_name: t("A name needs 1 to 24 visible characters."),
    game_unreadable: t("Your saved game could not be read, so here is a new one."),
    no_replay: t("This replay cannot be played."),
    no_room: t("There is no room with that code. It may have closed."),
    room_full: t("That room is full."),
    server_full: t("The server is full. Try again in a moment."),
    too_fast: t("Too many keys at once: some were skipped."),
  };
  toast(texts[code] ?? t("That is not possible just now."));
}

/**
 * Tell a screen reader.
 * @param {string} text
 */
export function speak(text) {
  byId("speech").replaceChildren(make("span", {}, text)); // a new node, so a repeat is heard too
}

/**
 * Copy the old way: a page on a LAN address has no `navigator.clipboard`.
 * @param {string} link
 */
export function copyLink(link) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const field = /** @type {HTMLInputElement} */ (make("input", { class: "unseen", readonly: "" }));
  field.value = link;
  document.body.append(field);
  field.select();
  toast(document.execCommand("copy") ? t("Link copied.") : link);
  field.remove();
  focused.focus();
}
