// Who is here, and ready. Rows are changed in place, so that a button keeps the focus.
import { button, byId, keyedList, make, setText } from "../lib/dom.js";
import { page, t } from "../lib/page.js";
import { ownMember } from "../seat/state.js";
import { badge, dress } from "./badge.js";
import { handicaps, stateText, teamName } from "./words.js";

/** @typedef {{member: Member, room: Room}} Row */

/**
 * @param {(message: Outgoing) => void} send
 * @param {(id: number) => void} showMore
 * @returns {(room: Room) => void}
 */
export function membersDrawer(send, showMore) {
  /** @param {Row} row */
  function makeRow({ member: { id } }) {
    const name = make("bdi");
    const [note, stars, state] = ["note", "stars", "state"].map((part) =>
      make("span", { class: `room-${part}` }),
    );
    const team = make("button", { class: "room-team", type: "button" });
    const more = button({ class: "room-more" }, () => showMore(id), "…");
    const who = make("span", { class: "room-who" }, name, note);
    const element = make("li", {}, badge(), who, stars, team, state, more);

    /** @param {Row} row */
    function update({ member, room }) {
      const [isYou, isHost] = [member === ownMember(room), room.you === room.host];
      const { attack } = page.formats[room.next_mode];
      const hosts = member === room.players[room.host ?? -1];
      const notes = [
        isYou && t("you"),
        hosts && t("host"),
        member.bot && t("bot"),
        member.follows_host && member.rating,
      ];
      dress(element, member.look);
      element.toggleAttribute("data-you", isYou);
      element.toggleAttribute("data-ready", member.ready && !member.away);
      setText(name, member.name);
      setText(note, notes.filter(Boolean).join(", "));
      setText(stars, member.series_wins ? `★\u00a0${member.series_wins}` : "");
      setText(state, stateText(member) || t("Not ready"));
      setText(team, attack && member.team !== null ? teamName(member.team) : "");
      team.dataset.team = String(member.team);
      team.toggleAttribute("disabled", !(isHost || isYou));
      team.onclick = () => send({ type: "team", id, team: member.team ? 0 : 1 });
      const hasMore = isHost ? attack || !isYou : attack && handicaps(member).length > 0;
      more.toggleAttribute("hidden", !hasMore || room.players.length < 2);
      more.setAttribute("aria-label", t("More about {name}", { name: member.name }));
    }
    return { element, update };
  }

  const draw = keyedList(byId("members"), ({ member }) => member.id, makeRow);
  return (room) =>
    draw(room.players.filter(({ left }) => !left).map((member) => ({ member, room })));
}
