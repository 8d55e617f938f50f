import "./shell.js";
import { byId } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import { t, url } from "../lib/page.js";

const picker = /** @type {HTMLInputElement} */ (byId("file"));
/** @type {Record<string, string>} */
const CAUSES = {
  cut_short: t("That file is cut short. Download it again."),
  edited: t("That file was edited, so it is not the game that was played."),
  empty: t("That file is empty."),
  newer: t("That file is from a newer version of Tilehall."),
  not_a_replay: t("That file is not a Tilehall replay."),
  too_long: t("That game is too long to check here."),
};

/**
 * The server checks the file, and keeps it for a while.
 * @param {File} file
 */
async function open(file) {
  toast(t("Checking the file…"));
  try {
    const answer = await fetch(url("api/replays"), { method: "POST", body: file });
    const { id, error, code } = await answer.json();
    if (id) location.assign(url(`replay/${id}`));
    else toast(CAUSES[code] ?? error);
  } catch {
    toast(t("The file did not reach the server. It may be far too large."));
  }
}

byId("open-file").onclick = () => picker.click();
picker.onchange = () => {
  if (picker.files?.[0]) open(picker.files[0]);
  picker.value = ""; // so that the same file can be chosen again
};
