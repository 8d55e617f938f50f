// What the big screen says about a room.
import { byId } from "../lib/dom.js";
import { t } from "../lib/page.js";

const formats = /** @type {HTMLTemplateElement} */ (byId("formats")).content;

/** @param {{game: string, mode: string}} format */
export function describeFormat({ game, mode }) {
  const entry = /** @type {HTMLElement | null} */ (
    formats.querySelector(`[data-format="${game}/${mode}"]`)
  );
  return {
    name: entry?.dataset.name ?? "",
    line: entry?.textContent ?? "",
    hasAttack: Boolean(entry?.hasAttribute("data-attack")),
  };
}

/** @param {number} team */
export const teamName = (team) => (team ? t("Team B") : t("Team A"));

/** @param {FromServer.Line[]} lines */
export const winnersOf = (lines) => lines.filter(({ place }) => place === 1);

/**
 * The one player or team that came first, or null for a tie.
 * @param {FromServer.Line[]} lines
 */
function victor(lines) {
  const [first, ...others] = winnersOf(lines);
  if (!first) return null;
  if (!others.length) return first.name;
  const { team } = first;
  return team !== null && others.every((each) => each.team === team) ? teamName(team) : null;
}

/** @param {FromServer.RoundResult} result */
export function verdict({ lines }) {
  const name = victor(lines);
  return name === null ? t("A tie!") : t("{name} wins!", { name });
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
const hasCompany = ({ players }) => players.filter(({ left, away }) => !left && !away).length > 1;

/**
 * @param {Room} room
 * @param {Scene} scene
 */
export function heading(room, scene) {
  if (scene === "countdown") return t("Get ready");
  if (scene === "round") return roundName(room);
  if (scene === "podium") {
    const name = victor(room.table);
    return name === null ? t("The series is a tie!") : t("{name} wins the series!", { name });
  }
  if (room.result) return verdict(room.result);
  return hasCompany(room) ? t("Starts when all are ready") : t("Waiting for players");
}

/**
 * What a member's play is subject to.
 * @param {Member} member
 * @returns {string[]}
 */
export function handicaps({ attack, shield }) {
  return [
    attack === 100 ? "" : t("Attack {percent}%", { percent: attack }),
    shield ? t("Shield {percent}%", { percent: shield }) : "",
  ].filter(Boolean);
}
