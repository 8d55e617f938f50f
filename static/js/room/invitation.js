// A room's invitation: its code, link and QR code.
import { byId, make } from "../lib/dom.js";
import { url } from "../lib/page.js";
import { changeSettings } from "../lib/settings.js";
import { addresses, sharedAddress, sharedUrl } from "../lib/share.js";

const picker = /** @type {HTMLSelectElement} */ (byId("invite-address"));
let shownCode = "";

/** @param {string} code */
export function showInvitation(code) {
  shownCode = code;
  const link = sharedUrl(`r/${code}`);
  if (byId("invite-link").getAttribute("href") === link) return;
  byId("room-code").textContent = code;
  byId("invite-link").setAttribute("href", link);
  const [site, path] = link.replace(/^http:\/\//, "").split(/(?=\/r\/\w+$)/);
  byId("invite-link").replaceChildren(site, make("wbr"), path);
  const at = sharedAddress();
  byId("qr").hidden = byId("invite-link").hidden = !at;
  byId("no-invite").hidden = Boolean(at);
  if (at) byId("qr").setAttribute("src", url(`r/${code}/qr.svg?${new URLSearchParams({ at })}`));
  picker.value = at;
}

picker.append(...addresses.map((each) => new Option(new URL(each).hostname, each)));
picker.hidden = addresses.length < 2;
picker.onchange = () => changeSettings({ address: picker.value });
addEventListener("settings", () => shownCode && showInvitation(shownCode));
