import { byId, make } from "./dom.js";
import { t } from "./page.js";

const SHORTEST_MS = 5000;
/** A Chinese character has three bytes, and takes about as long to read as three letters. */
const MS_PER_BYTE = 90;
let timer = 0;

/**
 * @param {string} text
 * @param {HTMLElement} [link] With one, it stays longer.
 */
export function toast(text, link) {
  const element = byId("toast");
  // An open dialog covers everything that is not inside it.
  (document.querySelector("dialog[open]:not(#question)") ?? document.body).append(byId("toasts"));
  element.replaceChildren(text, ...(link ? [" ", link] : []));
  element.hidden = false;
  clearTimeout(timer);
  const ms = Math.max(SHORTEST_MS * (link ? 3 : 1), new Blob([text]).size * MS_PER_BYTE);
  timer = setTimeout(() => element.toggleAttribute("hidden", true), ms);
}

/** @param {{code: string}} problem */
export function explain({ code }) {
  if (code === "wrong_game" || code === "has_progress") return; // the page deals with these
  /** @type {Record<string, string>} */
  const texts = {
    bad_name: t("A name needs 1 to 24 visible characters."),
    cannot_host: t("Only someone with a page of their own can be the host."),
    game_too_long: t("This game has reached its limit of moves."),
    game_unreadable: t("Your saved game could not be read, so here is a new one."),
    no_challenge: t("Finish your own attempt at that daily first."),
    no_exercise: t("That exercise is not here any more."),
    no_hint: t("No hint just now."),
    too_busy: t("The server is busy. Try again in a moment."),
    too_many_bots: t("The server has no space for another computer player."),
    no_replay: t("This replay cannot be played."),
    no_room: t("There is no room with that code. It may have closed."),
    not_saved: t("The server cannot save just now. This replay will open once it can."),
    offline: t("There is no connection, so that was not done."),
    removed: t("The host has removed you from that room."),
    room_locked: t("That room is locked."),
    too_few_ready: t("A round needs two players who are ready."),
    room_full: t("That room is full."),
    server_full: t("The server is full. Try again in a moment."),
    storage_full: t("This server’s storage is full, so it takes no new players."),
    too_fast: t("Too many keys at once: some were skipped."),
    unanswered: t("The connection was lost, so that may not have been done."),
  };
  toast(texts[code] ?? t("That is not possible just now."));
}

/** @param {Incoming | null} answer */
export const isCutOff = (answer) =>
  answer?.type === "error" && (answer.code === "offline" || answer.code === "unanswered");

/**
 * Tell a screen reader.
 * @param {string} text
 */
export function speak(text) {
  byId("speech").replaceChildren(make("span", {}, text)); // a new node, so a repeat is heard too
}
