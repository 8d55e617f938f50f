import "../shell/shell.js";
import { BOXES } from "../boards/boxes.js";
import { WELL } from "../boards/well.js";
import { api } from "../lib/api.js";
import { byId, keyedList, make, setText } from "../lib/dom.js";
import { t, url } from "../lib/page.js";

const POLL_MS = 1000;

/**
 * @param {string} id
 * @param {BoardKind} kind
 * @param {BoardView} view
 */
function hangPicture(id, kind, view) {
  const { element, board } = kind.create();
  byId(id).append(element);
  board.draw(view);
}

hangPicture("art-2048", BOXES, {
  board: [
    [0, 2, 0, 0],
    [4, 8, 0, 2],
    [16, 32, 64, 4],
    [2048, 512, 256, 128],
  ],
});
hangPicture("art-tetris", WELL, {
  board: [
    ...Array(5).fill(".........."),
    ".........I",
    "S......OOI",
    "SS....LOOI",
    "JS...ZLLLI",
    "JJJ.ZZIIII",
  ],
  piece: {
    kind: "T",
    color: "T",
    cells: [
      [1, 2],
      [1, 3],
      [1, 4],
      [2, 3],
    ],
  },
});

/** @param {FromRoute.RoomListing} room */
function row({ code }) {
  const [heading, hostName, facts] = [make("strong"), make("bdi"), make("span")];
  const text = make("div", {}, heading, make("span", { class: "muted" }, hostName, facts));
  /** @type {(path: string, label: string, look: string) => HTMLElement} */
  const link = (path, label, look) =>
    make("a", { class: look, href: url(path), "aria-label": `${label} ${code}` }, label);
  const watch = link(`watch/${code}`, t("Watch"), "button");
  const join = link(`r/${code}`, t("Join"), "button primary");
  return {
    element: make("li", {}, text, watch, join),
    /** @param {FromRoute.RoomListing} room */
    update({ game, phase, players, host, locked }) {
      const state = locked ? t("locked") : phase === "playing" ? t("playing") : t("waiting");
      const count = t("Players: {count}", { count: players });
      join.hidden = locked || !players;
      setText(heading, `${code} · ${game === "tetris" ? t("Tetris") : game}`);
      setText(hostName, host ?? "");
      setText(facts, (host ? " · " : "") + (players ? `${count} · ${state}` : t("Away")));
    },
  };
}

const showRooms = keyedList(byId("rooms"), ({ code }) => code, row);

async function refresh() {
  const { ok, body } = await api("GET", "api/rooms", { timeoutMs: 3 * POLL_MS });
  byId("offline").hidden = ok;
  if (ok) {
    showRooms(body.rooms);
    byId("no-rooms").hidden = body.rooms.length > 0;
  }
  setTimeout(() => requestAnimationFrame(refresh), POLL_MS); // no frames, so no polls, while hidden
}
refresh();
