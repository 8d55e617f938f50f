// A room on a big screen: the one in the address, or else the busiest.
import "./shell.js";
import { byId } from "../lib/dom.js";
import { page } from "../lib/page.js";
import { followBusiest } from "../screen/busiest.js";
import { Show } from "../screen/show.js";
import { watchRoom } from "../screen/watcher.js";

const show = new Show();

/**
 * @param {string} code
 * @param {string} game
 */
function watch(code, game) {
  show.open(code);
  watchRoom(code, game, {
    room: (room) => show.draw(room),
    lost: () => show.freeze(),
    refused: () => show.refuse(),
    closed() {
      show.close();
      byId(page.room ? "closed" : "no-room").hidden = false;
    },
  });
}

if (page.room) watch(page.room, page.game);
else followBusiest(watch, () => show.isAtRest);
