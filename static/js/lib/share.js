// Handing a link to someone: by the clipboard, by the share sheet, or as text to copy by hand.
import { byId, setText } from "./dom.js";
import { t } from "./page.js";

/**
 * Copy the old way: a page on a LAN address has no `navigator.clipboard`.
 * @param {string} link
 * @param {HTMLElement} shownIn Safari copies only while something is selected.
 * @returns {boolean} Whether the browser took it.
 */
export function copy(link, shownIn) {
  let isHandedOver = false;
  const handOver = (/** @type {ClipboardEvent} */ event) => {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", link);
    isHandedOver = Boolean(event.clipboardData);
  };
  getSelection()?.selectAllChildren(shownIn);
  document.addEventListener("copy", handOver);
  const isAllowed = document.execCommand("copy");
  document.removeEventListener("copy", handOver);
  return isAllowed && isHandedOver;
}

/**
 * Make a button open the share sheet. Browsers have one only on https and localhost.
 * @param {HTMLElement} control
 * @param {() => string} link
 */
export function shareBy(control, link) {
  control.hidden = !navigator.share;
  control.onclick = () => navigator.share({ url: link() }).catch(() => {}); // closed unused
}

/**
 * Show a link, and copy it.
 * @param {string} link
 */
export function offerLink(link) {
  const text = byId("share-link");
  const copyAndTell = () =>
    setText(byId("share-news"), copy(link, text) ? t("Link copied.") : t("Copy this link:"));
  setText(text, link);
  byId("share-copy").onclick = copyAndTell;
  shareBy(byId("share-sheet"), () => link);
  /** @type {HTMLDialogElement} */ (byId("share")).showModal();
  copyAndTell();
}
