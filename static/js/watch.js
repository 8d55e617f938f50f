// A room on a big screen.
import "./shell.js";
import { Connection } from "./connection.js";
import { byId } from "./dom.js";
import { showInvitation } from "./invitation.js";
import { page, t } from "./page.js";
import { Clock } from "./views/clock.js";
import { Gallery } from "./views/gallery.js";
import { KINDS } from "./views/kinds.js";
import { explain } from "./views/notices.js";
import { showCountdown, showMembers, standings } from "./views/room.js";

const gallery = new Gallery(byId("boards"), KINDS[page.game]);
const clock = new Clock(byId("time"));

const connection = new Connection(`ws/${page.game}`, {
  message(message, isFirst) {
    if (isFirst) connection.send({ type: "watch", room: page.room });
    if (message.type === "room" && message.you === null) show(message);
    if (message.type !== "error") return;
    explain(message);
    byId("phase").textContent = t("This room cannot be watched just now.");
  },
  lost: () => clock.stop(),
});
showInvitation(page.room);

/** @param {Room} room */
function show(room) {
  const players = standings(room);
  const inRound = players.filter((player) => player.in_round);
  gallery.draw(inRound.length ? inRound : players);
  showMembers(room);
  showCountdown(room, byId("phase"));
  byId("time").hidden = room.ms === undefined;
  clock.set(room.ms ?? 0, room.phase === "playing", room.goal_ms);
}
