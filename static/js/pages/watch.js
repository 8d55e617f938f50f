// A room on a big screen.
import "./shell.js";
import { KINDS } from "../games/kinds.js";
import { Clock } from "../lib/clock.js";
import { Connection } from "../lib/connection.js";
import { byId } from "../lib/dom.js";
import { explain } from "../lib/notices.js";
import { page, t } from "../lib/page.js";
import { showCountdown } from "../room/countdown.js";
import { Gallery } from "../room/gallery.js";
import { showInvitation } from "../room/invitation.js";
import { memberList, standings } from "../room/members.js";

const gallery = new Gallery(byId("boards"), KINDS[page.game]);
const showMembers = memberList();
const clock = new Clock(byId("time"));

const connection = new Connection(`ws/${page.game}`, {
  message(message, isFirst) {
    if (isFirst) connection.send({ type: "watch", room: page.room });
    if (message.type === "room" && message.you === null) show(message);
    if (message.type === "left" && message.code === page.room && message.reason === "closed")
      showClosed();
    if (message.type !== "error") return;
    if (message.code === "no_room") return showClosed();
    explain(message);
    byId("phase").textContent = t("This room cannot be watched just now.");
  },
  lost: () => clock.stop(),
});
showInvitation(page.room);

function showClosed() {
  showCountdown(null, byId("phase"));
  byId("watching").hidden = true;
  byId("closed").hidden = false;
}

/** @param {Room} room */
function show(room) {
  const players = standings(room);
  const inRound = players.filter((player) => player.in_round);
  gallery.draw(inRound.length ? inRound : players);
  showMembers(room);
  showCountdown(room, byId("phase"));
  const { roundMs } = page.modes[room.mode];
  byId("time").hidden = room.ms === undefined && !roundMs;
  clock.set(room.ms ?? 0, room.phase === "playing", roundMs);
}
