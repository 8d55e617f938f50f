// The settings. All are kept in the browser, and keys and timing on the server too, for the
// player's other devices and because Safari clears a page's storage after a week.
import { api, sleep } from "./api.js";
import { isGuest } from "./guest.js";
import { page } from "./page.js";

const STORAGE_KEY = "tilehall";
/** Each further person at this browser has settings of their own, but for those of the device. */
const OWN_KEY = STORAGE_KEY + (page.local || "");
const DEVICE = ["theme", "sound", "volume", "vibration", "patterns", "address"];
const RETRY_MS = 2000;
const SHARED = /** @type {const} */ (["delay", "repeat", "softDrop", "dasCut", "bindings"]);

export const DEFAULTS = {
  theme: "auto",
  sound: true,
  volume: 65,
  vibration: true,
  patterns: false,
  finesse: "off", // in zen: "flag" shows a fault, and "undo" also takes the piece back
  halfTurn: false, // whether a touch screen has a button for it
  delay: 150,
  repeat: 30,
  softDrop: 30,
  dasCut: 0,
  /** @type {Record<string, number>} The computer's by game, or 0 for the player's own. */
  levels: {},
  /** @type {Record<string, boolean>} The games whose first rule needs no telling any more. */
  learned: {},
  /** @type {Record<string, boolean>} The games whose first lesson has been offered. */
  offered: {},
  address: "", // for invitations, where this machine has several
  /** @type {Record<string, Record<string, string[]>>} By game, then by action. */
  bindings: {},
  /** @type {Record<string, unknown>} Changes that the server has yet to confirm. */
  unsent: {},
};

/** @param {string} key */
const storedAt = (key) => JSON.parse(localStorage.getItem(key) ?? "{}");

/** @param {Record<string, unknown>} all */
const ofDevice = (all) => Object.fromEntries(DEVICE.map((name) => [name, all[name]]));

/** Whatever is stored and makes sense, over the defaults. */
function load() {
  try {
    const stored = { ...storedAt(OWN_KEY), ...ofDevice(storedAt(STORAGE_KEY)) };
    const usable = Object.entries(DEFAULTS).map(([name, fallback]) => {
      const value = stored[name];
      return [name, typeof value === typeof fallback && value !== null ? value : fallback];
    });
    return /** @type {typeof DEFAULTS} */ (Object.fromEntries(usable));
  } catch {
    return { ...DEFAULTS };
  }
}

export const settings = load();
let isSending = false;

const announce = () => dispatchEvent(new CustomEvent("settings", { detail: settings }));

/** @param {Partial<typeof DEFAULTS>} changes */
function keep(changes) {
  Object.assign(settings, changes);
  try {
    localStorage.setItem(OWN_KEY, JSON.stringify(settings));
    const first = { ...storedAt(STORAGE_KEY), ...ofDevice(settings) };
    localStorage.setItem(STORAGE_KEY, JSON.stringify(first));
  } catch {
    // Storage is blocked, so the change lasts as long as the page.
  }
}

/**
 * One set of settings over another. Each game's bindings count as a setting of their own.
 * @param {Record<string, unknown>[]} layers
 */
function stacked(...layers) {
  const bindings = Object.assign({}, ...layers.map((each) => each.bindings));
  return Object.assign({}, ...layers, Object.keys(bindings).length ? { bindings } : {});
}

/** @param {Partial<typeof DEFAULTS>} changes `bindings` needs only the games that change. */
export function changeSettings(changes) {
  const shared = SHARED.flatMap((name) => (name in changes ? [[name, changes[name]]] : []));
  const unsent = stacked(settings.unsent, Object.fromEntries(shared));
  keep(stacked(settings, changes, { unsent }));
  announce();
  send();
}

export const forgetSettings = () => keep(DEFAULTS);

/** One request at a time, until the last change has an answer. */
async function send() {
  if (isSending || isGuest) return; // the server cannot tell whose they are
  isSending = true;
  while (Object.keys(settings.unsent).length) {
    const { unsent } = settings;
    const options = { send: unsent, keepalive: true, timeoutMs: RETRY_MS };
    const { status } = await api("PUT", "api/controls", options);
    if (!status || status >= 500) await sleep(RETRY_MS);
    else if (JSON.stringify(settings.unsent) === JSON.stringify(unsent)) keep({ unsent: {} });
  }
  isSending = false;
}

/** The server's choices count, but for those that it has never heard of. */
function takeServers() {
  const { controls } = page;
  const waits = SHARED.filter(
    (name) => name !== "bindings" && !(name in controls) && settings[name] !== DEFAULTS[name],
  );
  const games = Object.entries(settings.bindings).filter(([game]) => !controls.bindings[game]);
  const unheard = Object.fromEntries(waits.map((name) => [name, settings[name]]));
  const unsent = stacked(
    unheard,
    games.length ? { bindings: Object.fromEntries(games) } : {},
    settings.unsent,
  );
  keep(stacked(settings, controls, unsent, { unsent }));
  send();
}

/** Another page may have changed them, and then this one must not write its own back. */
function catchUp() {
  Object.assign(settings, load());
  announce();
}

takeServers();
addEventListener("storage", catchUp);
addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
