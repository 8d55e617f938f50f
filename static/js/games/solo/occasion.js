// What a daily or a challenge says on the card, before the game and after it.
import { page, t } from "../../lib/page.js";
import { modeWords } from "../modes.js";
import { resultText } from "./rivals.js";

/**
 * @param {Snapshot} now
 * @returns {Card | null}
 */
export function introduction({ challenge, daily, mode, ranked }) {
  /** @type {Card["choices"]} */
  const choices = [[t("Start"), "confirm"]];
  if (challenge) {
    const heading = t("{name} challenges you", { name: challenge.name });
    const detail = t("The same deal. To beat: {result}", { result: theirResult(mode, challenge) });
    return { heading, detail, choices };
  }
  if (!daily) return null;
  const [name, rule] = modeWords(mode);
  const terms = ranked ? t("Only your first attempt is ranked.") : t("This one is practice.");
  const heading = daily.par ? t("Par: {count} moves", { count: daily.par }) : name;
  return { heading, detail: t("{first} {second}", { first: rule, second: terms }), choices };
}

/**
 * @param {Card} card The mode's own, with a result.
 * @param {Snapshot} now
 * @returns {Card}
 */
export function conclusion(card, { challenge, daily, mode, finished, ranked, assisted, hinted }) {
  if (challenge?.verdict) {
    const { name, verdict } = challenge;
    const heading = {
      won: t("You beat {name}!", { name }),
      lost: t("{name} wins!", { name }),
      tied: t("A tie!"),
    }[verdict];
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
  /** @type {[string, string]} */
  const again = [daily.is_past ? t("Today’s daily") : t("Practise"), "confirm"];
  /** @type {[string, string]} */
  const table = [t("The day’s table"), "table"];
  return { ...card, detail, choices: ranked && !daily.is_past ? [table, again] : [again, table] };
}

/** @type {(result: string, hadHelp?: boolean) => string} */
const noteHelp = (result, hadHelp) =>
  hadHelp ? t("{result} (with undo or hints)", { result }) : result;

/** @type {(mode: string, challenge: FromServer.Challenge) => string} */
const theirResult = (mode, challenge) => noteHelp(resultText(mode, challenge), challenge.had_help);
