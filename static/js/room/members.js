// The list of a room's members. Its rows are changed in place, so that an open control stays open.
import { byId, keyedList, make, setText } from "../lib/dom.js";
import { t } from "../lib/page.js";
import { badge, dress } from "./badge.js";
import { listFigures } from "./figures.js";

/** @typedef {{element: HTMLElement, update(member: Member, room: Room): void}} Part */

/**
 * The members, each with the place that they hold just now.
 * @param {Room} room
 * @returns {Member[]}
 */
export const standings = ({ players }) =>
  players.map((each) => ({ ...each, place: each.standing }));

/**
 * @param {() => Part} [makeControls] Added to each row.
 * @returns {(room: Room) => void}
 */
export function memberList(makeControls) {
  /** @type {(rows: {member: Member, room: Room}[]) => void} */
  const show = keyedList(
    byId("members"),
    ({ member }) => member.id,
    () => {
      const row = makeRow(makeControls?.());
      return { element: row.element, update: ({ member, room }) => row.update(member, room) };
    },
  );
  return (room) => {
    // After a series its table counts; until then, the last round.
    const lines = (room.series?.over ? room.table : room.result?.lines) ?? [];
    const members = room.players.map((each) => ({
      ...each,
      place: lines.find(({ id }) => id === each.id)?.place ?? null,
    }));
    members.sort((a, b) => (a.place ?? members.length + 1) - (b.place ?? members.length + 1));
    show(members.map((member) => ({ member, room })));
  };
}

/**
 * @param {Part} [controls]
 * @returns {Part}
 */
function makeRow(controls) {
  const place = make("span", { class: "place" });
  const name = make("bdi");
  const mark = make("span", { class: "bot-mark" });
  const note = make("span", { class: "muted note" });
  const points = make("strong", { class: "points" });
  const state = make("span", { class: "state" });
  const figures = make("span", { class: "muted figures" });
  const details = make("span", { class: "details" }, figures, controls?.element ?? "");
  const element = make("li", {}, place, badge(), name, mark, note, points, state, details);
  return {
    element,
    update(member, room) {
      const [isYou, isHost] = [room.you, room.host].map(
        (index) => room.players[index ?? -1]?.id === member.id,
      );
      const line = room.result?.lines.find(({ id }) => id === member.id);
      const facts = listFigures(line?.figures ?? null).map(({ label, text }) => `${label} ${text}`);
      if (line && !room.series?.over) facts.unshift(`+${line.points}`);
      if (member.wins) facts.push(`★\u00a0${member.wins}`);
      dress(element, member.look);
      element.toggleAttribute("data-ready", member.ready && !member.away);
      element.toggleAttribute("data-you", isYou);
      place.dataset.place = String(member.place ?? "");
      fill(place, member.place ?? "");
      setText(name, member.name);
      fill(mark, member.bot ? t("bot") : "");
      setText(note, [isYou && t("you"), isHost && t("host")].filter(Boolean).join(", "));
      fill(points, room.rounds ? t("{points} pts", { points: member.points }) : "");
      fill(figures, facts.join(" · "));
      setText(state, stateOf(member));
      controls?.update(member, room);
    },
  };
}

/**
 * @param {HTMLElement} element
 * @param {string | number} text
 */
function fill(element, text) {
  setText(element, text);
  element.toggleAttribute("hidden", text === "");
}

/** @param {Member} member */
function stateOf(member) {
  if (member.left) return t("Gone");
  if (member.away) return t("Away");
  if (member.sitting_out) return t("Watching");
  return member.ready ? t("Ready") : "○";
}
