// A room's heading, and its countdown.
import { byId, setText } from "../lib/dom.js";
import { t } from "../lib/page.js";
import { play } from "../lib/sound.js";

/**
 * Whether the round that is about to start, or to resume, leaves this page's player out.
 * @param {Room} room
 */
export function startsWithoutMe({ phase, players, you }) {
  if (phase !== "countdown" || you === null) return false;
  return players.some((each) => each.in_round) ? !players[you].in_round : !players[you].ready;
}

/**
 * A room in one line.
 * @param {Room} room
 * @param {number} [seconds] Until the round starts, if that is settled.
 */
export function headline(room, seconds) {
  const { phase, players, you, rounds } = room;
  if (startsWithoutMe(room))
    return t("Starts without you in {seconds} s", { seconds: seconds ?? 0 });
  if (phase === "countdown") return t("Get ready");
  if (phase === "playing") return t("Round {number}", { number: rounds + 1 });
  if (seconds !== undefined) return t("Starts in {seconds} s, or when all are ready", { seconds });
  const isPodium = room.series?.over;
  const winners = ((isPodium ? room.table : room.result?.lines) ?? []).filter(
    ({ place }) => place === 1,
  );
  const isMine = winners.some(({ id }) => id === players[you ?? -1]?.id);
  const [first] = winners;
  if (winners.length > 1) {
    const isTeam = first.team !== null && winners.every(({ team }) => team === first.team);
    if (!isTeam) return isPodium ? t("The series is a tie!") : t("A tie!");
  } else if (isMine) return isPodium ? t("You win the series!") : t("You win!");
  if (first) {
    const team = first.team ? t("Team B") : t("Team A");
    const name = winners.length > 1 ? team : first.name;
    return isPodium ? t("{name} wins the series!", { name }) : t("{name} wins!", { name });
  }
  return countHere(room) < 2 ? t("Waiting for players") : t("Starts when all are ready");
}

/** @param {Room} room */
export const countHere = ({ players }) => players.filter(({ left, away }) => !left && !away).length;

let timer = 0;

/**
 * Count down to the round on the page, and keep a heading up to date.
 * @param {Room | null} room
 * @param {HTMLElement} heading
 */
export function showCountdown(room, heading) {
  const element = byId("countdown");
  const startsAt = performance.now() + (room?.starts_in ?? 0);
  const update = () => {
    const seconds = Math.max(1, Math.ceil((startsAt - performance.now()) / 1000));
    const text = room?.phase === "countdown" && !startsWithoutMe(room) ? String(seconds) : "";
    if (text && text !== element.textContent) play("tick");
    setText(element, text);
    element.hidden = !text;
    if (room) setText(heading, headline(room, room.starts_in === undefined ? undefined : seconds));
  };
  clearInterval(timer);
  if (room?.starts_in !== undefined) timer = setInterval(update, 100);
  update();
}
