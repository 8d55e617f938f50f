// What a daily or a challenge says on the card, before the game and after it.
import { duration, number, page, t, url } from "../lib/page.js";

const LONGEST_NAME = 14; // that leaves a verdict room on the narrowest phone

/** @param {Snapshot} now */
export const boardQuery = ({ size, daily }) => ({
  ...(size && { size: String(size) }),
  ...(daily && { day: daily.day }),
});

/** @param {Snapshot} now */
export const tableUrl = (now) =>
  url(`scores?${new URLSearchParams({ game: page.game, mode: now.mode, ...boardQuery(now) })}`);

/** @param {string} name */
export function shortened(name) {
  const letters = [...name];
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
}

/** @param {number} count */
export const linesText = (count) => (count === 1 ? t("1 line") : t("{count} lines", { count }));

/** @param {number} count */
const movesText = (count) => (count === 1 ? t("1 move") : t("{count} moves", { count }));

/**
 * The figure that ranks.
 * @param {string} mode
 * @param {{won: boolean, score: number, ms?: number, turns?: number, progress?: number}} result
 */
export function resultText(mode, { won, score, ms = 0, turns = 0, progress = 0 }) {
  const { ranks } = page.modes[mode];
  if (ranks === "time") return won ? duration(ms, true) : linesText(progress);
  if (ranks === "score") return number(score);
  return won ? movesText(turns) : t("{count} pts", { count: score });
}

/**
 * @param {Snapshot} now
 * @returns {Card | null}
 */
export function introduction({ challenge, daily, mode, ranked }) {
  /** @type {Card["choices"]} */
  const choices = [[t("Start"), "confirm"]];
  if (challenge) {
    const heading = t("{name} challenges you", { name: shortened(challenge.name) });
    const detail = t("The same deal. To beat: {result}", { result: theirResult(mode, challenge) });
    return { heading, detail, choices };
  }
  if (!daily) return null;
  const { name, line: rule } = page.modes[mode];
  const terms = ranked ? t("Only your first attempt is ranked.") : t("This one is practice.");
  const heading = daily.par ? t("Par: {count} moves", { count: daily.par }) : name;
  return { heading, detail: t("{first} {second}", { first: rule, second: terms }), choices };
}

/**
 * @param {Card} card The mode's own, with a result.
 * @param {Snapshot} now
 * @returns {Card}
 */
export function conclusion(card, now) {
  const { challenge, daily, mode, finished, ranked, assisted, hinted } = now;
  if (challenge?.verdict) {
    const name = shortened(challenge.name);
    const heading = {
      won: t("You beat {name}!", { name }),
      lost: t("{name} wins!", { name }),
      tied: t("A tie!"),
    }[challenge.verdict];
    return {
      ...card,
      heading,
      detail: t("You: {own} · {name}: {theirs}", {
        own: noteHelp(String(card.figure), assisted || hinted),
        name,
        theirs: theirResult(mode, challenge),
      }),
    };
  }
  if (!(daily && finished)) return card;
  const isPuzzle = page.modes[mode].ranks === "moves";
  const detail =
    isPuzzle && daily.par ? t("Par: {count} moves", { count: daily.par }) : card.detail;
  /** @type {Choice} */
  const again = [daily.is_past ? t("Today’s daily") : t("Practise"), "confirm"];
  /** @type {Choice} */
  const table = [t("The day’s table"), () => location.assign(tableUrl(now))];
  return { ...card, detail, choices: ranked && !daily.is_past ? [table, again] : [again, table] };
}

/** @type {(result: string, hadHelp?: boolean) => string} */
const noteHelp = (result, hadHelp) =>
  hadHelp ? t("{result} (with undo or hints)", { result }) : result;

/** @type {(mode: string, challenge: FromServer.Challenge) => string} */
const theirResult = (mode, challenge) => noteHelp(resultText(mode, challenge), challenge.had_help);
