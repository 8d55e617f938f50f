// A room's invitation: its code, link and QR code.
import { byId, changeDetector, make } from "../lib/dom.js";
import { page, url } from "../lib/page.js";
import { changeSettings } from "../lib/settings.js";
import { addresses, sharedAddress, sharedUrl, withKey } from "../lib/share.js";

/** @returns {(code: string) => void} */
export function invitationDrawer() {
  const picker = /** @type {HTMLSelectElement} */ (byId("invite-address"));
  const isNew = changeDetector();
  let shownCode = "";

  /** @param {string} code */
  function draw(code) {
    const [at, link] = [sharedAddress(), sharedUrl(`r/${code}`)];
    shownCode = code;
    if (!isNew(withKey(link))) return;
    const [site, path] = link.replace(/^http:\/\//, "").split(/(?=\/r\/\w+$)/);
    byId("room-code").textContent = code;
    byId("invite-link").setAttribute("href", withKey(link));
    byId("invite-link").replaceChildren(site, make("wbr"), path);
    byId("qr").hidden = byId("invite-link").hidden = !at;
    byId("no-invite").hidden = Boolean(at);
    // The server puts the key into the picture. Its hour alone is enough to fetch a new one.
    const query = new URLSearchParams({
      at,
      ...(page.guestKey && { hour: page.guestKey.split(".")[0] }),
    });
    if (at) byId("qr").setAttribute("src", url(`r/${code}/qr.svg?${query}`));
    picker.value = at;
  }

  picker.append(...addresses.map((each) => new Option(new URL(each).hostname, each)));
  picker.hidden = addresses.length < 2;
  picker.onchange = () => changeSettings({ address: picker.value });
  for (const change of ["settings", "guestkey"])
    addEventListener(change, () => shownCode && draw(shownCode));
  return draw;
}
