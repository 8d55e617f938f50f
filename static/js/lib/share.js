// Handing a link to someone: by the clipboard, by the share sheet, or as text to copy by hand.
import { api } from "./api.js";
import { byId, dialogById, setText } from "./dom.js";
import { page, t, url } from "./page.js";
import { settings } from "./settings.js";

const NEW_KEY_MS = 3_600_000;

/** Behind a proxy that ends TLS, the server does not know that this page is https. */
export const addresses = page.invites.map((each) =>
  new URL(each).host === location.host ? each.replace(/^http:/, location.protocol) : each,
);

/** At which other devices reach this server: the host's choice, if this machine has several. */
export const sharedAddress = () =>
  addresses.find((each) => each === settings.address) ?? addresses[0];

/**
 * The address of a path for another device, which cannot use `localhost`.
 * @param {string} path
 */
export const sharedUrl = (path) => (sharedAddress() ? `${sharedAddress()}/${path}` : url(path));

/**
 * On a private server, the same address with a key that lets a guest in.
 * @param {string} link
 */
export const withKey = (link) => (page.guestKey ? `${link}#key=${page.guestKey}` : link);

// A big screen may be left on for longer than a key lasts.
if (page.guestKey)
  setInterval(async () => {
    page.guestKey = (await api("GET", "api/guest-key")).body?.key ?? page.guestKey;
    dispatchEvent(new Event("guestkey"));
  }, NEW_KEY_MS);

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
 * @param {string} [text]
 */
export function shareBy(control, link, text) {
  control.hidden = !navigator.share;
  control.onclick = () => navigator.share({ url: link(), ...(text && { text }) }).catch(() => {}); // closed unused
}

/**
 * Show a link, and copy it.
 * @param {string} link
 * @param {string} [words] That go before it.
 */
export function offerLink(link, words) {
  if (words) offerText(`${words}\n${link}`);
  else offerText(link, t("Link copied."), t("Copy this link:"));
  shareBy(byId("share-sheet"), () => link, words);
}

/**
 * Show a text, and copy it.
 * @param {string} text
 */
export function offerText(text, done = t("Copied."), undone = t("Copy this:")) {
  const shown = byId("share-link");
  const copyAndTell = () => setText(byId("share-news"), copy(text, shown) ? done : undone);
  setText(shown, text);
  byId("share-copy").onclick = copyAndTell;
  byId("share-sheet").hidden = true;
  if (page.guestKey) byId("share-key").hidden = !text.includes(page.guestKey);
  dialogById("share").showModal();
  copyAndTell();
}
