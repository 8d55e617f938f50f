// A code that makes another device a certain player, shown with its QR code.
import { byId, dialogById, setText } from "../lib/dom.js";

const QUIET_SQUARES = 3; // around a QR code

/** @param {FromRoute.CodeLink} link */
export function showCodeLink({ code, qr }) {
  const picture = byId("pair-qr");
  picture.toggleAttribute("hidden", !qr);
  const side = (qr?.length ?? 0) + 2 * QUIET_SQUARES;
  const squares = qr?.flatMap((row, y) =>
    Array.from(row, (mark, x) => (mark === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  picture.setAttribute("viewBox", `${-QUIET_SQUARES} ${-QUIET_SQUARES} ${side} ${side}`);
  picture.firstElementChild?.setAttribute("d", squares?.join("") ?? "");
  setText(byId("pair-code"), code.replace(/.{4}(?=.)/g, "$& "));
  dialogById("pairing").showModal();
}
