// Declining a duel, and turning a person's duels off or on. The page then shows what came of it.
import "../shell/shell.js";
import { all } from "../lib/dom.js";
import { call } from "./own-calls.js";

for (const each of all("[data-path]")) {
  const { method = "", path = "" } = each.dataset;
  each.onclick = async () => (await call(method, path)) && location.reload();
}
