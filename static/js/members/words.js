// What the lobby and the big screen say about a room. The server has decided all of it.
import { page, t } from "../lib/page.js";
import { ownMember } from "../seat/state.js";
import { countHere, missingIn, ownLine, startsWithoutMe } from "./scene.js";

export const USUAL_ATTACK = 100;
export const SHORT_LIST = 8;
const NAMES_TOLD = 4;

/** @param {string} mode */
export const formatName = (mode) => `${page.formats[mode].game} · ${page.formats[mode].name}`;

/** @param {number} team */
export const teamName = (team) => (team ? t("Team B") : t("Team A"));

/**
 * Who won the last round, or the series if that is over.
 * @param {Room} room
 * @param {boolean} [ofSeries]
 */
export function verdictText(room, ofSeries = Boolean(room.series_verdict)) {
  const verdict = ofSeries ? room.series_verdict : room.verdict;
  if (!verdict) return "";
  if (!verdict.winners.length) return t("Nobody finished the round.");
  if (verdict.kind === "tie") return ofSeries ? t("The series is a tie!") : t("A tie!");
  const winner = (ofSeries ? room.table : room.result?.lines)?.find(
    ({ id }) => id === verdict.winners[0],
  );
  if (verdict.kind === "member" && winner?.id === ownMember(room)?.id)
    return ofSeries ? t("You win the series!") : t("You win!");
  const name = verdict.team === null ? (winner?.name ?? "") : teamName(verdict.team);
  return ofSeries ? t("{name} wins the series!", { name }) : t("{name} wins!", { name });
}

/**
 * Why a game against one rival ended as it did.
 * @param {Room} room
 */
export function reasonText(room) {
  const own = ownLine(room);
  if (own?.withdrawn === "away") return t("You lost the connection, and dropped out.");
  if (own?.withdrawn) return t("You left this round");
  const hasWon = own?.place === 1;
  /** @type {Record<string, [lost: string, won: string]>} */
  const reasons = {
    survival: [t("Your pieces reached the top first."), t("Its pieces reached the top first.")],
    knockouts: [t("It had more knockouts."), t("You had more knockouts.")],
    sent: [t("It sent more rows."), t("You sent more rows.")],
    score: [t("It scored more points."), t("You scored more points.")],
    goal: [t("It reached the goal first."), t("You reached the goal first.")],
    lines: [t("It cleared more lines."), t("You cleared more lines.")],
    moves: [t("It needed fewer moves."), t("You needed fewer moves.")],
  };
  return reasons[room.result?.decided_by ?? ""]?.[Number(hasWon)] ?? withdrawalText(room);
}

/**
 * What the room waits for.
 * @param {Room} room
 * @param {number} [seconds] Until the round starts, if that is settled.
 */
export function waitText(room, seconds) {
  const start = room.manual ? t("Starts when the host says") : t("Starts when all are ready");
  if (seconds === undefined) return countHere(room) < 2 ? t("Waiting for players") : start;
  if (startsWithoutMe(room)) return t("Starts without you in {seconds} s", { seconds });
  return t("Starts in {seconds} s, or when all are ready", { seconds });
}

/** @param {Room} room */
export const companyText = (room) =>
  [t("Players: {count}", { count: countHere(room) }), room.locked && t("Locked"), missingText(room)]
    .filter(Boolean)
    .join(" · ");

/**
 * Only where the list is too long to see that at a glance.
 * @param {Room} room
 */
export function missingText(room) {
  const names = missingIn(room).map(({ name }) => name);
  if (room.players.length <= SHORT_LIST || !names.length) return "";
  return names.length > NAMES_TOLD
    ? t("Not ready: {count}", { count: names.length })
    : t("Not ready: {names}", { names: names.join(", ") });
}

/**
 * The same.
 * @param {Room} room
 */
export function ownPlaceText(room) {
  const lines = (room.series?.over ? room.table : room.result?.lines) ?? [];
  const own = lines.find(({ id }) => id === ownMember(room)?.id);
  if (!own || lines.length <= SHORT_LIST) return "";
  return t("You: place {place} of {count}", { place: own.place, count: lines.length });
}

/**
 * The round that is under way, or else the next.
 * @param {Room} room
 */
export function roundName({ series, rounds }) {
  if (!series || series.over) return t("Round {number}", { number: rounds + 1 });
  return t("Round {number} of {count}", { number: series.played + 1, count: series.rounds });
}

/** @param {Room} room */
export function nextText({ next_mode, series, teams }) {
  const { game, name, attack } = page.formats[next_mode];
  const format = `${game} ${name}`;
  const what = teams && attack ? t("{format}, in two teams", { format }) : format;
  if (!series) return t("Next: {what}.", { what });
  const values = { number: series.played + 1, count: series.rounds, what };
  if (series.over) return t("Next: a new series, which begins with {what}.", values);
  if (series.played) return t("Next, round {number} of {count}: {what}.", values);
  return t("Round {number} of {count}: {what}.", values);
}

/** @param {Member} [member] Missing for someone who has left a series. */
export function stateText(member) {
  if (!member || member.left) return t("Gone");
  if (member.away) return t("Away");
  if (member.sitting_out) return t("Sitting out");
  return member.ready ? t("Ready") : "";
}

/**
 * What a member's play is subject to.
 * @param {Member} member
 */
export const handicaps = ({ attack, shield }) =>
  [
    attack === USUAL_ATTACK ? "" : t("Attack {percent}%", { percent: attack }),
    shield ? t("Shield {percent}%", { percent: shield }) : "",
  ].filter(Boolean);

/**
 * Until it has settled, its change would be from a number that means nothing.
 * @param {FromServer.RatingChange} rating
 */
export const ratingFigure = ({ rating, change, uncertain }) =>
  uncertain ? `${rating}?` : `${rating} (${change < 0 ? "−" : "+"}${Math.abs(change)})`;

/** @param {FromServer.Line | Member} [line] */
export const withdrawalNote = (line) =>
  line?.withdrawn &&
  { left: t("left"), away: t("dropped out"), idle: t("did not play") }[line.withdrawn];

/**
 * Why the winner need not be the one with the best figures.
 * @param {Room} room
 */
export function withdrawalText({ result }) {
  const line = result?.lines.find(({ withdrawn }) => withdrawn);
  if (!line?.withdrawn || result?.decided_by !== "left") return "";
  return withdrawnText(line.withdrawn, line.name);
}

/** @type {(why: "left" | "away" | "idle", name: string) => string} */
export const withdrawnText = (why, name) =>
  ({
    left: t("{name} left the round.", { name }),
    away: t("{name} dropped out.", { name }),
    idle: t("{name} did not play.", { name }),
  })[why];

/**
 * What the last round did to the player's rating, or why it did nothing.
 * @param {Room} room
 */
export function ratingText(room) {
  const line = ownLine(room);
  if (line?.rating) return t("Your rating: {rating}", { rating: ratingFigure(line.rating) });
  const reason = line && room.result?.unrated;
  const reasons = {
    handicap: room.balance
      ? t("Unrated, because Keep it close gave handicaps.")
      : t("Unrated, because of the handicaps."),
    chosen_board: t("Unrated, because the board was chosen."),
    uneven_teams: t("Unrated, because the teams were uneven."),
    no_opponent: t("Unrated, because nobody else has a rating."),
    restart: t("Unrated, because the server restarted."),
  };
  return reason ? reasons[reason] : "";
}

/** @type {(room: Room, member: Member) => string} */
export const removalText = (room, member) =>
  member === ownMember(room)
    ? t("The host has removed you. You can play this round to its end.")
    : t("{name} will be removed when this round ends.", { name: member.name });
