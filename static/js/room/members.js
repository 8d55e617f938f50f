// The lobby's two lists: who is here and ready, and everyone's place and points after a round.
import { byId, changeDetector, make } from "../lib/dom.js";
import { page, t } from "../lib/page.js";
import { listFigures } from "../members/figures.js";
import { joined, memberList } from "../members/list.js";
import { drawPodium } from "../members/podium.js";
import { missingIn } from "../members/scene.js";
import {
  handicaps,
  ratingFigure,
  SHORT_LIST,
  stateText,
  teamName,
  withdrawalNote,
} from "../members/words.js";
import { ownMember } from "../seat/state.js";

/** @typedef {import("../members/list.js").Row} Row */

/**
 * @param {(message: Outgoing) => void} send
 * @param {(id: number) => void} showMore
 * @returns {(room: Room) => void}
 */
export function membersDrawer(send, showMore) {
  /** @type {(member: Member, room: Room) => Row} */
  function row(member, room) {
    const { id, name, team, bot, series_wins } = member;
    const [isYou, isHost] = [member === ownMember(room), room.you === room.host];
    const { attack } = page.formats[room.next_mode];
    const hosts = member === room.players[room.host ?? -1];
    const hasMore = isHost ? attack || !isYou : attack && handicaps(member).length > 0;
    const level = member.follows_host && member.rating;
    const parts = {
      note: joined(isYou && t("you"), hosts && t("host"), bot && t("bot"), level),
      stars: series_wins ? `★\u00a0${series_wins}` : "",
      state: stateText(member) || (member.bot ? "" : t("Not ready")),
      team: attack && team !== null ? teamName(team) : "",
      more: hasMore && room.players.length > 1 ? "…" : "",
    };
    /** @type {Row["finish"]} */
    const finish = (part) => {
      part("team").dataset.team = String(team);
      part("team").toggleAttribute("disabled", !(isHost || isYou));
      part("team").onclick = () => send({ type: "team", id, team: team ? 0 : 1 });
      part("more").setAttribute("aria-label", t("More about {name}", { name }));
      part("more").onclick = () => showMore(id);
    };
    return { who: member, member, isYou, parts, finish };
  }

  const draw = memberList(byId("members"));
  return (room) => {
    const here = room.players.filter(({ left }) => !left);
    const first = room.you === room.host && here.length > SHORT_LIST ? missingIn(room) : [];
    draw([...new Set([...first, ...here])].map((each) => row(each, room)));
  };
}

/**
 * @param {FromServer.Line} ranked The line that gives the place.
 * @param {Room} room
 * @returns {Row}
 */
function resultRow(ranked, room) {
  const { id, place, team } = ranked;
  const line = room.result?.lines.find((each) => each.id === id);
  const points = room.table.find((each) => each.id === id)?.points;
  const isYou = id === ownMember(room)?.id;
  const rating =
    line?.rating && !isYou ? [{ label: t("Rating"), text: ratingFigure(line.rating) }] : [];
  const parts = {
    note: joined(isYou && t("you"), team !== null && teamName(team), withdrawalNote(line)),
    figures: [...listFigures(line?.figures ?? null), ...rating].map(({ label, text }) =>
      make("span", {}, `${label} `, make("b", {}, text)),
    ),
    gain: line && !room.series?.over ? `+${line.points}` : "", // the place is then the series'
    total: points === undefined ? "" : t("Total {points}", { points }),
  };
  return { who: ranked, place, isYou, parts };
}

/** @returns {(room: Room) => void} */
export function resultsDrawer() {
  const [isNew, draw] = [changeDetector(), memberList(byId("round-results"))];
  return (room) => {
    const { result, series, table, you } = room;
    if (!isNew([result, table, series, you])) return;
    draw(((series?.over ? table : result?.lines) ?? []).map((line) => resultRow(line, room)));
    byId("podium").hidden = !series?.over;
    drawPodium(byId("podium"), series?.over ? table : []);
  };
}
