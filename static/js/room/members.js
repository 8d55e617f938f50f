// The list of a room's members. Its rows are changed in place, so that an open control stays open.
import { byId, keyedList, make, setText } from "../lib/dom.js";
import { t } from "../lib/page.js";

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
    /** @param {Member} member */
    const order = ({ place, in_round }) => place ?? (in_round ? 0 : room.players.length + 1);
    const members = standings(room).sort((a, b) => order(a) - order(b));
    show(members.map((member) => ({ member, room })));
  };
}

/**
 * @param {Part} [controls]
 * @returns {Part}
 */
function makeRow(controls) {
  const place = make("span", { class: "place" });
  const [name, score] = [make("bdi"), make("strong")];
  const mark = make("span", { class: "bot-mark" });
  const note = make("span", { class: "muted note" });
  const wins = make("span", { class: "muted", role: "img" });
  const state = make("span", { class: "state" });
  const element = make(
    "li",
    {},
    place,
    name,
    mark,
    note,
    score,
    wins,
    controls?.element ?? "",
    state,
  );
  return {
    element,
    update(member, room) {
      const [isYou, isHost] = [room.you, room.host].map(
        (index) => room.players[index ?? -1]?.id === member.id,
      );
      element.toggleAttribute("data-ready", member.ready && !member.away);
      element.toggleAttribute("data-bot", Boolean(member.bot));
      element.toggleAttribute("data-you", isYou);
      place.dataset.place = String(member.place ?? "");
      fill(place, member.place ?? "");
      setText(name, member.name);
      fill(mark, member.bot ? t("bot") : "");
      setText(note, [isYou && t("you"), isHost && t("host")].filter(Boolean).join(", "));
      fill(score, room.goal_ms && member.in_round ? member.score : "");
      fill(wins, room.rounds ? `★ ${member.wins}` : "");
      wins.setAttribute("aria-label", t("Wins: {count}", { count: member.wins }));
      setText(state, stateOf(member, room));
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

/**
 * @param {Member} member
 * @param {Room} room
 */
function stateOf(member, { phase }) {
  if (member.left) return t("Gone");
  if (member.away) return t("Away");
  if (phase === "playing") return member.in_round ? "" : t("Watching");
  return member.ready ? t("Ready") : "○";
}
