import { all, byId } from "../lib/dom.js";

/** Otherwise Space would click the last button used, and not drop the piece. */
export function keepFocusOnBoard() {
  const stage = byId("stage");
  const refocus = () => {
    if (document.querySelector("dialog[open]")) return;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    stage.focus();
  };
  byId("play").addEventListener("click", (event) => {
    const pressed = event.target instanceof Element && event.target.closest("button, a");
    if (pressed && (event.detail || pressed.matches("#start, #pause, #host, [data-ask]")))
      refocus();
  });
  for (const dialog of all("dialog")) dialog.addEventListener("close", refocus);
  // The board's focus ring is for those who move about by keyboard.
  addEventListener("keydown", ({ key }) => {
    if (key === "Tab") document.body.toggleAttribute("data-tabbing", true);
  });
  stage.focus();
}
