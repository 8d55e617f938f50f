// The parts of a room that players and watchers both see.
import { byId, changeDetector, make, setText } from "../lib/dom.js";
import { t } from "../lib/page.js";
import { play } from "../lib/sound.js";

/**
 * A room in one line.
 * @param {Room} room
 * @param {number} [seconds] Until the round starts, if that is settled.
 */
export function headline({ phase, players, you, rounds }, seconds) {
  if (phase === "countdown") return t("Get ready");
  if (phase === "playing") return t("Round {number}", { number: rounds + 1 });
  if (seconds !== undefined) return t("Starts in {seconds} s, or when all are ready", { seconds });
  const winners = players.filter(({ place }) => place === 1);
  if (winners.length > 1) return t("A tie!");
  if (winners.length && you !== null && winners[0] === players[you]) return t("You win!");
  if (winners.length) return t("{name} wins!", { name: winners[0].name });
  return players.filter(({ left }) => !left).length < 2
    ? t("Waiting for players")
    : t("Starts when all are ready");
}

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
    const text = room?.phase === "countdown" ? String(seconds) : "";
    if (text && text !== element.textContent) play("tick");
    setText(element, text);
    element.hidden = !text;
    if (room) setText(heading, headline(room, room.starts_in === undefined ? undefined : seconds));
  };
  clearInterval(timer);
  if (room?.starts_in !== undefined) timer = setInterval(update, 100);
  update();
}

/**
 * During a round against the clock, a player's place is where their score puts them.
 * @param {Room} room
 * @returns {Member[]}
 */
export function standings({ players, phase, goal_ms }) {
  if (phase !== "playing" || !goal_ms) return players;
  const racers = players.filter((player) => player.in_round && !player.left);
  return players.map((player) => {
    const place = 1 + racers.filter(({ score }) => score > player.score).length;
    return racers.includes(player) && player.score ? { ...player, place } : player;
  });
}

const membersChanged = changeDetector();

/**
 * @param {Room} room
 * @param {(player: Member, index: number) => Node | string} [extra] Added to each row.
 */
export function showMembers(room, extra = () => "") {
  const players = standings(room);
  const facts = players.map((p) => [
    p.name,
    p.place,
    p.wins,
    p.attack,
    room.goal_ms && p.score,
    stateOf(p, room),
  ]);
  if (!membersChanged([facts, room.host, room.you, room.rounds])) return;
  const rows = players.map((player, index) => {
    const notes = [index === room.you && t("you"), index === room.host && t("host")];
    const place = String(player.place ?? "");
    const tally = {
      class: "muted",
      role: "img",
      "aria-label": t("Wins: {count}", { count: player.wins }),
    };
    const row = make(
      "li",
      {
        ...(player.ready && !player.away && { "data-ready": "" }),
        ...(index === room.you && { "data-you": "" }),
      },
      place && make("span", { class: "place", "data-place": place }, place),
      make("bdi", {}, player.name),
      make("span", { class: "muted note" }, notes.filter(Boolean).join(", ")),
      room.goal_ms && player.in_round ? make("strong", {}, String(player.score)) : "",
      room.rounds ? make("span", tally, `★ ${player.wins}`) : "",
      extra(player, index),
      make("span", { class: "state" }, stateOf(player, room)),
    );
    return { row, order: player.place ?? (player.in_round ? 0 : players.length + 1) };
  });
  const focused = document.activeElement?.id;
  byId("members").replaceChildren(...rows.sort((a, b) => a.order - b.order).map(({ row }) => row));
  if (focused) byId(focused)?.focus();
}

/**
 * @param {Member} player
 * @param {Room} room
 */
function stateOf(player, { phase }) {
  if (player.left) return t("Gone");
  if (player.away) return t("Away");
  if (phase === "playing") return player.in_round ? "" : t("Watching");
  return player.ready ? t("Ready") : "○";
}
