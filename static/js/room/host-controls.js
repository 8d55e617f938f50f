// What the host can set for each member. The others see an attack when it is not the usual.
import { button, make, setText } from "../lib/dom.js";
import { page, t } from "../lib/page.js";

const USUAL_ATTACK = 100;
const ATTACKS = [0, 25, 50, 75, USUAL_ATTACK, 150, 200];

/** @param {number} percent */
const label = (percent) => t("Attack {percent}%", { percent });

/**
 * @param {(message: Outgoing) => Promise<Incoming>} request
 * @returns {import("./members.js").Part}
 */
export function hostControls(request) {
  const options = ATTACKS.map((percent) => new Option(label(percent), String(percent)));
  const select = /** @type {HTMLSelectElement} */ (make("select", {}, ...options));
  const text = make("span", { class: "muted" });
  const remove = button({ class: "remove" }, () => request({ type: "remove", id: shown.id }), "×");
  let shown = { id: 0, attack: -1 };

  function showAttack() {
    const value = String(shown.attack);
    if (![...select.options].some((each) => each.value === value))
      select.add(new Option(label(shown.attack), value));
    select.value = value;
  }

  select.onchange = async () => {
    await request({ type: "handicap", id: shown.id, attack: Number(select.value) });
    showAttack(); // what the server has, whether or not it took this
  };
  return {
    element: make("span", { class: "controls" }, select, text, remove),
    update(member, room) {
      const applies = page.modes[room.mode].attack && !member.left && room.players.length > 1;
      const isHost = room.you === room.host;
      const hasChanged = member.attack !== shown.attack;
      shown = member;
      if (hasChanged) showAttack();
      select.setAttribute("aria-label", t("Attack of {name}", { name: member.name }));
      select.toggleAttribute("hidden", !(applies && isHost));
      remove.setAttribute("aria-label", t("Remove {name}", { name: member.name }));
      remove.toggleAttribute("hidden", !(isHost && member.bot && !member.left));
      setText(text, label(member.attack));
      text.toggleAttribute("hidden", !applies || isHost || member.attack === USUAL_ATTACK);
    },
  };
}
