// Everyone in the room, between rounds, in the server's order.
import { byId, keyedList, make, setText } from "../lib/dom.js";
import { badge, dress, showPlace } from "../room/badge.js";
import { stateText } from "../room/words.js";
import { fitted, showTraits } from "./names.js";

const LONGEST_COLUMN = 9;

/**
 * @typedef {object} Row
 * @property {FromServer.Line} line
 * @property {Member | undefined} member Missing for someone who has left a series.
 * @property {number} gain Points from the last round.
 * @property {number} most The leader's points.
 * @property {number} index
 */

function makeRow() {
  const name = make("bdi");
  const [place, state, wins, gained] = ["place", "state", "wins", "gain"].map((part) =>
    make("span", { class: part }),
  );
  const traits = make("span", { class: "traits" });
  const points = make("strong", { class: "points" });
  const notes = make("div", { class: "notes" }, state, wins, traits);
  const who = make("div", { class: "who" }, fitted(name), fitted(notes));
  const element = make("li", {}, place, badge(), who, gained, points);
  return {
    element,
    /** @param {Row} row */
    update({ line, member, gain, most, index }) {
      dress(element, line.look);
      element.toggleAttribute("data-ready", Boolean(member?.ready && !member.away && !member.left));
      element.dataset.place = String(line.place);
      element.style.setProperty("--share", String(most ? line.points / most : 0));
      element.style.setProperty("--index", String(index));
      showPlace(place, most ? line.place : null);
      setText(name, line.name);
      setText(state, stateText(member));
      setText(wins, member?.series_wins ? `★ ${member.series_wins}` : "");
      showTraits(traits, member);
      setText(gained, most && gain ? `+${gain}` : "");
      setText(points, most ? line.points : "");
    },
  };
}

/** @returns {(room: Room | null) => void} */
export function standingsDrawer() {
  const list = byId("members");
  const drawRows = keyedList(list, (/** @type {Row} */ { line }) => line.id, makeRow);
  return (room) => {
    const { table = [], players = [], result } = room ?? {};
    const columns = table.length > LONGEST_COLUMN ? 2 : 1;
    list.dataset.columns = String(columns);
    list.style.setProperty("--rows", String(Math.max(1, Math.ceil(table.length / columns))));
    drawRows(
      table.map((line, index) => ({
        line,
        index,
        member: players.find(({ id }) => id === line.id),
        gain: result?.lines.find(({ id }) => id === line.id)?.points ?? 0,
        most: table[0].points,
      })),
    );
  };
}
