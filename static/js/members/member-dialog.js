import { byId, dialogById, setText } from "../lib/dom.js";
import { page } from "../lib/page.js";
import { ownMember } from "../seat/state.js";
import { botOf, levelOf } from "./bots.js";
import { handicaps, USUAL_ATTACK } from "./words.js";

const ATTACKS = [0, 25, 50, 75, USUAL_ATTACK, 150, 200];

/**
 * Put a computer of another level in this one's place.
 * @param {HostsPage["connection"]} connection
 * @param {number} id
 * @param {number} level
 */
export async function replaceBot(connection, id, level) {
  const removed = await connection.request({ type: "remove", id });
  return removed.type === "error" ? removed : connection.request(botOf(level));
}

/** What is under a member's "…": their handicaps, and what the host can do about them. */
export class MemberDialog {
  #id = 0;
  #dialog = dialogById("member");
  #attack = /** @type {HTMLSelectElement} */ (byId("attack"));
  #level = /** @type {HTMLSelectElement} */ (byId("change-level"));
  #game;

  /** @param {HostsPage} game */
  constructor(game) {
    const { connection } = game;
    this.#game = game;
    this.#attack.append(...ATTACKS.map((percent) => new Option(`${percent}%`, String(percent))));
    this.#attack.onchange = async () => {
      await connection.request({
        type: "handicap",
        id: this.#id,
        attack: Number(this.#attack.value),
      });
      this.draw(); // what the server has, whether or not it took this
    };
    this.#level.onchange = () => replaceBot(connection, this.#id, Number(this.#level.value));
    /** @param {"hand_over" | "remove"} type */
    const act = (type) => () => {
      this.#dialog.close();
      connection.request({ type, id: this.#id });
    };
    byId("hand-over").onclick = act("hand_over");
    byId("remove-member").onclick = act("remove");
  }

  /** @param {number} id */
  open(id) {
    this.#id = id;
    this.draw();
    this.#dialog.showModal();
  }

  draw() {
    const { room } = this.#game;
    const member = room?.players.find(({ id, left }) => id === this.#id && !left);
    if (!(room && member)) return this.#dialog.close();
    const isHost = room.you === room.host;
    const isOther = isHost && member !== ownMember(room);
    const { attack } = page.formats[room.next_mode];
    const percent = String(member.attack);
    if (![...this.#attack.options].some(({ value }) => value === percent))
      this.#attack.add(new Option(`${percent}%`, percent));
    // Setting a value shuts a list that is open.
    if (this.#attack.value !== percent) this.#attack.value = percent;
    if (member.bot && this.#level.value !== String(levelOf(member)))
      this.#level.value = String(levelOf(member));
    setText(byId("member-name"), member.name);
    setText(byId("handicaps"), attack ? handicaps(member).join(" · ") : "");
    byId("member-attack").hidden = !(isHost && attack);
    byId("member-level").hidden = !(isHost && member.bot);
    byId("remove-member").hidden = !isOther;
    byId("hand-over").hidden = !isOther || Boolean(member.bot);
    byId("hand-over").toggleAttribute("disabled", member.away);
  }
}
