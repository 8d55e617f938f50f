// Not a module: it has to run before the first paint, or the wrong theme would flash.
{
  const dark = matchMedia("(prefers-color-scheme: dark)");
  /** @param {{theme?: string, patterns?: boolean}} settings */
  const apply = ({ theme, patterns }) => {
    const isDark = theme === "dark" || (theme !== "light" && dark.matches);
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
    document.documentElement.toggleAttribute("data-patterns", patterns === true);
  };
  let settings = {};
  try {
    settings = JSON.parse(localStorage.getItem("tilehall") ?? "{}") ?? {};
  } catch {
    // Storage is blocked or holds nonsense, so the defaults apply.
  }
  apply(settings);
  dark.addEventListener("change", () => apply(settings));
  addEventListener("settings", (event) => {
    settings = /** @type {CustomEvent} */ (event).detail;
    apply(settings);
  });
}
