// A room on a big screen: the one in the address, or else the busiest.
import "./shell.js";
import { byId } from "../lib/dom.js";
import { page } from "../lib/page.js";
import { Wakefulness } from "../lib/wakefulness.js";
import { followBusiest } from "../screen/busiest.js";
import { Show } from "../screen/show.js";
import { watchRoom } from "../screen/watcher.js";

const show = new Show();
const wakefulness = new Wakefulness();

/**
 * @param {string} code
 * @param {string} game
 * @returns {() => void} Stops watching.
 */
function watch(code, game) {
  show.open(code);
  const stop = watchRoom(code, game, {
    room: (room) => show.draw(room),
    lost: () => show.freeze(),
    refused: () => show.refuse(),
    closed() {
      show.close();
      byId(page.room ? "closed" : "no-room").hidden = false;
      wakefulness.want(!page.room);
    },
  });
  return () => {
    stop();
    show.close();
  };
}

byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").onclick = () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
document.onfullscreenchange = () =>
  byId("full-screen").setAttribute("aria-pressed", String(Boolean(document.fullscreenElement)));
wakefulness.want(true);
if (page.room) watch(page.room, page.game);
else followBusiest(watch, () => show.isAtRest);
