// What the host can set for each member. The others see an attack when it is not the usual.
import { button, byId, make, setText } from "../lib/dom.js";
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
  const more = button({ class: "more" }, () => openMemberDialog(shown, request), "…");
  const team = button({ class: "team" }, () =>
    request({ type: "team", id: shown.id, team: shown.team ? 0 : 1 }),
  );
  /** @type {Pick<Member, "id" | "name" | "attack" | "team" | "away">} */
  let shown = { id: 0, name: "", attack: -1, team: null, away: false };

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
    element: make("span", { class: "controls" }, text, team, select, remove, more),
    update(member, room) {
      const applies = page.modes[room.mode].attack && !member.left && room.players.length > 1;
      const isHost = room.you === room.host;
      const isMe = room.players[room.you ?? -1]?.id === member.id;
      const hasChanged = member.attack !== shown.attack;
      const { name, shield } = member;
      shown = member;
      if (hasChanged) showAttack();
      select.setAttribute("aria-label", t("Attack of {name}", { name }));
      select.toggleAttribute("hidden", !(applies && isHost));
      remove.setAttribute("aria-label", t("Remove {name}", { name }));
      remove.toggleAttribute("hidden", !(isHost && member.bot && !member.left));
      more.setAttribute("aria-label", t("More about {name}", { name }));
      more.toggleAttribute("hidden", !isHost || isMe || Boolean(member.bot) || member.left);
      setText(team, member.team ? t("Team B") : t("Team A"));
      team.dataset.team = String(member.team);
      team.toggleAttribute("hidden", !applies || member.team === null);
      team.toggleAttribute("disabled", !(isHost || isMe));
      const handicaps = [
        !isHost && member.attack !== USUAL_ATTACK && label(member.attack),
        shield && t("Shield {percent}%", { percent: shield }),
      ].filter(Boolean);
      setText(text, handicaps.join(" · "));
      text.toggleAttribute("hidden", !applies || !handicaps.length);
    },
  };
}

/**
 * @param {Pick<Member, "id" | "name" | "away">} member
 * @param {(message: Outgoing) => Promise<Incoming>} request
 */
function openMemberDialog({ id, name, away }, request) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("member"));
  /** @param {"hand_over" | "remove"} type */
  const act = (type) => () => {
    dialog.close();
    request({ type, id });
  };
  setText(byId("member-name"), name);
  byId("hand-over").toggleAttribute("disabled", away);
  byId("hand-over").onclick = act("hand_over");
  byId("remove-member").onclick = act("remove");
  dialog.showModal();
}
