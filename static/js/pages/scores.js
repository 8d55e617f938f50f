import "../shell/shell.js";
import { api } from "../lib/api.js";
import { all, byId } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import { t, url } from "../lib/page.js";

const SAME_KEY_MS = 100;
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
  const { body } = await api("POST", "api/replays", { send: file });
  if (!body) toast(t("The file did not reach the server. It may be far too large."));
  else if (body.id) location.assign(url(`replay/${body.id}`));
  else toast(CAUSES[body.code] ?? body.error);
}

byId("open-file").onclick = () => picker.click();
picker.onchange = () => {
  if (picker.files?.[0]) open(picker.files[0]);
  picker.value = ""; // so that the same file can be chosen again
};
for (const filter of /** @type {HTMLSelectElement[]} */ (all("[data-go]"))) {
  const shown = filter.value;
  let keyAt = -Infinity;
  const go = () => filter.value !== shown && location.assign(filter.value);
  // On a closed list each arrow key is a change, so a choice by key waits for Enter.
  filter.onkeydown = ({ key }) => {
    if (key === "Enter") go();
    else keyAt = performance.now();
  };
  filter.onchange = () => performance.now() - keyAt > SAME_KEY_MS && go();
  filter.onblur = () => {
    filter.value = shown;
  };
}
