// Everyone in the room, between rounds, in the server's order.
import { byId, setText } from "../lib/dom.js";
import { memberList } from "../members/list.js";
import { missingText, stateText } from "../members/words.js";
import { showTraits } from "./names.js";

const LONGEST_COLUMN = 9;
const LONGEST_OF_MANY = 12;

/** @type {(line: FromServer.Line, index: number, room: Room) => import("../members/list.js").Row} */
function row(line, index, { table, players, result }) {
  const member = players.find(({ id }) => id === line.id); // none, if they have left a series
  const gain = result?.lines.find(({ id }) => id === line.id)?.points;
  const most = table[0].points;
  return {
    who: line,
    member,
    place: most ? line.place : null,
    parts: {
      state: stateText(member),
      stars: member?.series_wins ? `★ ${member.series_wins}` : "",
      gain: most && gain ? `+${gain}` : "",
      total: most ? String(line.points) : "",
    },
    finish(part, { dataset, style }) {
      dataset.place = String(line.place);
      style.setProperty("--share", String(most ? line.points / most : 0));
      style.setProperty("--index", String(index));
      showTraits(part("traits"), member);
    },
  };
}

/** @returns {(room: Room | null) => void} */
export function standingsDrawer() {
  const list = byId("members");
  const draw = memberList(list);
  return (room) => {
    const count = room?.table.length ?? 0;
    const columns = Math.max(count > LONGEST_COLUMN ? 2 : 1, Math.ceil(count / LONGEST_OF_MANY));
    list.toggleAttribute("data-many", count > 2 * LONGEST_COLUMN);
    setText(byId("missing"), room ? missingText(room) : "");
    list.dataset.columns = String(columns);
    list.style.setProperty("--rows", String(Math.max(1, Math.ceil(count / columns))));
    draw(room?.table.map((line, index) => row(line, index, room)) ?? []);
  };
}
