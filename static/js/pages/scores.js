import "./shell.js";
import { byId } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import { t, url } from "../lib/page.js";

const picker = /** @type {HTMLInputElement} */ (byId("file"));

/**
 * The server checks the file, and keeps it for a while.
 * @param {File} file
 */
async function open(file) {
  toast(t("Checking the file…"));
  try {
    const answer = await fetch(url("api/replays"), { method: "POST", body: file });
    const { id, error } = await answer.json();
    if (id) location.assign(url(`replay/${id}`));
    else if (answer.status !== 400) toast(error);
    else {
      // What exactly the check found is in English only.
      const detail = document.documentElement.lang === "en" ? ` (${error})` : "";
      toast(t("That is not a whole, unedited replay that this version can play.") + detail);
    }
  } catch {
    toast(t("The file did not reach the server. It may be far too large."));
  }
}

byId("open-file").onclick = () => picker.click();
picker.onchange = () => {
  if (picker.files?.[0]) open(picker.files[0]);
  picker.value = ""; // so that the same file can be chosen again
};
