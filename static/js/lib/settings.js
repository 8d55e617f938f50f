const STORAGE_KEY = "tilehall";

export const DEFAULTS = {
  theme: "auto",
  sound: true,
  patterns: false,
  delay: 150,
  repeat: 30,
  softDrop: 30,
  /** @type {Record<string, number>} The computer's, by game. */
  levels: {},
  address: "", // for invitations, where this machine has several
  /** @type {Record<string, Record<string, string[]>>} By game, then by action. */
  bindings: {},
};

/** Whatever is stored and makes sense, over the defaults. */
function load() {
  try {
    const stored = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}");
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

const announce = () => dispatchEvent(new CustomEvent("settings", { detail: settings }));

/** @param {Partial<typeof DEFAULTS>} changes */
export function changeSettings(changes) {
  Object.assign(settings, changes);
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(settings));
  } catch {
    // Storage is blocked, so the change lasts as long as the page.
  }
  announce();
}

addEventListener("storage", () => {
  Object.assign(settings, load());
  announce();
});
