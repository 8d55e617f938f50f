// A room on a big screen: the one in the address, or else the busiest.
import "../shell/shell.js";
import { byId } from "../lib/dom.js";
import { page } from "../lib/page.js";
import { Wakefulness } from "../lib/wakefulness.js";
import { LocalPlayers } from "../local/local-players.js";
import { BigScreen } from "../screen/big-screen.js";
import { followBusiest } from "../screen/busiest.js";
import { HostDesk } from "../screen/host-desk.js";
import { watchRoom } from "../screen/watcher.js";

const screen = new BigScreen();
const locals = new LocalPlayers(byId("stage"));
const wakefulness = new Wakefulness();

/**
 * @param {string} code
 * @param {string} game
 * @returns {() => void} Stops watching.
 */
function watch(code, game) {
  screen.open(code);
  const stop = watchRoom(code, game, {
    room(room) {
      screen.draw(room);
      locals.follow(room);
    },
    lost: () => screen.freeze(),
    refused: () => screen.refuse(),
    closed() {
      screen.close();
      locals.follow(null);
      byId(page.room ? "closed" : "no-room").hidden = false;
      wakefulness.want(!page.room);
    },
  });
  return () => {
    stop();
    locals.follow(null);
    screen.close();
  };
}

byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").onclick = () => {
  byId("full-screen").blur(); // or the players' Space and Enter would press it
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
};
document.onfullscreenchange = () =>
  byId("full-screen").setAttribute("aria-pressed", String(Boolean(document.fullscreenElement)));
wakefulness.want(true);
if (page.hosting?.isSittingOut) new HostDesk(false);
else if (page.hosting) byId("run-here").onclick = () => new HostDesk(true);
if (page.room) watch(page.room, page.game);
else followBusiest(watch, () => screen.isAtRest && !locals.places.length);
