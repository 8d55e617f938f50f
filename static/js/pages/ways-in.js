// Becoming a player who exists: by a code, by a link with one, or by a name and its secret word.
import "../lib/reveal.js";
import { button, byId, dialogById, make } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import { page, t, url } from "../lib/page.js";
import { ask } from "../lib/question.js";
import { call, showAnew } from "./own-calls.js";

/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * A merge is for good, so wherever someone has played here, it asks who is meant.
 * @param {string} name
 * @param {boolean} isMeant They have said already that they are that player.
 * @returns {Promise<number | null>} The number of the person, or null to do nothing.
 */
async function whichPerson(name, isMeant) {
  /** @type {FromRoute.People | null} */
  const found = await call("GET", "people");
  if (!found) return null;
  const played = found.people.filter(({ stored }) => stored);
  if (!played.length) {
    const question = t("Play as {name} on this device?", { name });
    return isMeant || (await ask(question, t("Yes, that is me"))) ? page.local : null;
  }
  const vacant = found.people.find(({ stored }) => !stored)?.local ?? found.free[0];
  const dialog = dialogById("which");
  /** @type {(local: number, label: string, what: string) => HTMLElement} */
  const choice = (local, label, what) =>
    button(
      { "data-person": String(local) },
      () => dialog.close(String(local)),
      label,
      make("span", {}, what),
    );
  byId("which-heading").textContent = t("Who here is {name}?", { name });
  byId("which-people").replaceChildren(
    vacant === undefined
      ? ""
      : choice(
          vacant,
          t("Nobody yet: add {name}", { name }),
          t("Everyone here stays who they are."),
        ),
    ...played.map(({ local, name: own }) =>
      choice(
        local,
        own,
        t("All that {own} has played is merged into {name}, for good.", { own, name }),
      ),
    ),
  );
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((done) => dialog.addEventListener("close", done, { once: true }));
  return dialog.returnValue ? Number(dialog.returnValue) : null;
}

/** @param {string} code */
async function claim(code) {
  /** @type {FromRoute.CodeOwner | null} */
  const owner = await call("POST", "me/peek", { code });
  if (!owner) return;
  if (owner.local === page.local)
    return toast(t("That code is your own. Enter it on your other device."));
  const local = owner.local ?? (await whichPerson(owner.name, false));
  if (local !== null && (await call("POST", "me/claim", { code }, local)))
    showAnew(t("You are {name} on this device.", { name: owner.name }), local);
}

async function comeBack() {
  const [name, secret] = [field("old-name").value.trim(), field("old-secret").value];
  const local = await whichPerson(name, true);
  const back = local !== null && (await call("POST", "me/return", { name, secret }, local));
  if (back) showAnew(t("You are {name} on this device.", { name: back.name }), local);
}

export function followAddress() {
  const code = /^#(?:code(?:=|%3D))?([A-Z0-9]{8,16})/.exec(location.hash)?.[1];
  const dialog = /^#(secret|return)$/.exec(location.hash)?.[1];
  if (code || dialog) history.replaceState(null, "", url("me"));
  if (code) claim(code);
  if (dialog) dialogById(dialog).showModal();
}

/** @type {(id: string, act: () => unknown) => void} */
export function onSubmit(id, act) {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    act();
  };
}

onSubmit("claim", () => claim(field("claim-code").value));
onSubmit("return-form", comeBack);
onSubmit("secret-form", async () => {
  if (await call("POST", "me/secret", { secret: field("new-secret").value }))
    showAnew(t("Your secret word is set."));
});
byId("remove-secret")?.addEventListener("click", async () => {
  const question = t("Remove your secret word? It can then no longer bring you back.");
  if ((await ask(question, t("Remove"))) && (await call("POST", "me/secret", { secret: null })))
    showAnew(t("Your secret word is removed."));
});
for (const id of ["secret", "return"])
  byId(`open-${id}`).onclick = () => dialogById(id).showModal();
addEventListener("hashchange", followAddress);
