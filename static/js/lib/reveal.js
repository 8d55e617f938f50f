// The box beside a hidden field that shows what is typed.
import { all, byId } from "./dom.js";

for (const box of /** @type {HTMLInputElement[]} */ (all("[data-reveals]")))
  box.onchange = () =>
    byId(String(box.dataset.reveals)).setAttribute("type", box.checked ? "text" : "password");
