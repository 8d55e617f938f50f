// A room on a big screen.
import "./shell.js";
import { KINDS } from "../games/kinds.js";
import { Clock } from "../lib/clock.js";
import { Connection } from "../lib/connection.js";
import { byId } from "../lib/dom.js";
import { explain } from "../lib/notices.js";
import { page, t } from "../lib/page.js";
import { showCountdown, showMembers, standings } from "../room/countdown.js";
import { Gallery } from "../room/gallery.js";
import { showInvitation } from "../room/invitation.js";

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
