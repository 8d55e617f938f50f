// A browser that blocks cookies is a new player at each request, and a guest on each socket.
import { toast } from "./notices.js";
import { t } from "./page.js";

/** It has to be tried: Chromium's `navigator.cookieEnabled` is true even while it blocks them. */
function keepsCookies() {
  const probe = `tilehall_probe_${Math.random()}=1`; // another tab may be trying too
  const write = (/** @type {number} */ seconds) => {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs a secure context.
    document.cookie = `${probe}; Max-Age=${seconds}; SameSite=Lax`;
  };
  write(60);
  const isKept = document.cookie.includes(probe);
  write(0);
  return isKept;
}

export const isGuest = !keepsCookies();

export function warnGuest() {
  if (isGuest) toast(t("This browser blocks cookies, so you play as a guest and nothing is kept."));
}
