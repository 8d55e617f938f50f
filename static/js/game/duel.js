// What a game's page says and asks in a duel.
import { ENTER } from "../input/actions.js";
import { page, t, url } from "../lib/page.js";
import { resultText, shortened } from "../seat/occasion.js";

/** @typedef {import("./game-page.js").GamePage} GamePage */

/** @type {(path: string) => () => void} */
const goTo = (path) => () => location.assign(url(path));

/** The cards of a duel, and the questions before it costs the player their attempt. */
export class DuelPage {
  #game;

  /** @param {GamePage} game */
  constructor(game) {
    this.#game = game;
  }

  /**
   * @param {Snapshot} now
   * @returns {Card | undefined} Undefined for the usual one.
   */
  card(now) {
    const { duel, status, moves, finished } = now;
    const { beatsLeft, isIntroduced } = this.#game.seat.state;
    const isAtStart = status === "ready" || (moves === 0 && !isIntroduced);
    if (beatsLeft !== null || !(finished || isAtStart)) return undefined;
    if (!duel?.is_attempt) return ending(now);
    const name = shortened(duel.name);
    const terms = duel.is_first
      ? t("You have one attempt. {name} then gets the same deal.", { name })
      : t("{name} has played this deal. You have one attempt.", { name });
    return {
      heading: t("Duel with {name}", { name }),
      detail: t("{first} {second}", { first: aim(now.mode), second: terms }),
      choices: [[t("Start"), "confirm"]],
      link: duel.is_first ? undefined : [t("Not now, or decline"), url(`duel/${duel.id}`)],
    };
  }

  /**
   * Enter would deal the same again, where its card offers something else.
   * @param {number} code
   */
  takesKey(code) {
    const now = this.#game.snapshot;
    const choose = code === ENTER && now && "duel" in now && this.card(now)?.choices?.[0][1];
    if (typeof choose === "function") choose();
    return typeof choose === "function";
  }

  /** @param {string} yes */
  mayEnd(yes) {
    const applies = () => Boolean(this.#game.snapshot?.duel?.is_attempt);
    const question = t("Your attempt at this duel then counts as it stands. Go ahead?");
    return !applies() || this.#game.confirm(question, yes, { applies });
  }

  async giveUp() {
    const { connection, snapshot } = this.#game;
    const toDetails = goTo(snapshot?.duel ? `duel/${snapshot.duel.id}` : "");
    if (snapshot?.duel?.is_attempt && snapshot.moves === 0) return toDetails();
    if (!(await this.mayEnd(t("Give up")))) return;
    const answer = await connection.request({ type: "new", start: false });
    if (answer.type !== "error") toDetails();
  }
}

/** @param {string} mode */
const aim = (mode) =>
  page.modes[mode].ranks === "moves"
    ? t("Make 2048 in the fewest moves.")
    : t("Score all that you can in two minutes.");

/**
 * @param {Snapshot} now
 * @returns {Card}
 */
function ending({ duel, mode }) {
  /** @type {Choice} */
  const hall = [t("Back to the hall"), goTo("")];
  if (!duel?.turn && !duel?.verdict)
    return { heading: t("This duel is off"), detail: t("It counts for nothing."), choices: [hall] };
  const [name, details] = [shortened(duel.name), goTo(`duel/${duel.id}`)];
  if (!duel.verdict) {
    return {
      heading: t("Now it is {name}’s turn", { name }),
      detail: t("The duel waits in their hall for a week."),
      choices: [hall, [t("Your result"), details]],
    };
  }
  const [own, theirs] = duel.results.map((each) => resultText(mode, each));
  const headings = {
    won: t("You beat {name}!", { name }),
    lost: t("{name} wins!", { name }),
    tied: t("A tie!"),
  };
  const first = t("You: {own} · {name}: {theirs}", { own, name, theirs });
  const isUnsolved = page.modes[mode].ranks === "moves" && !duel.results.some((each) => each.won);
  const second = t("Neither made 2048, so the score decides.");
  return {
    heading: headings[duel.verdict],
    detail: isUnsolved ? `${first} · ${second}` : first,
    choices: [
      [t("Both replays"), details],
      [t("Rematch"), goTo(`${page.game}?against=${duel.handle}`)],
    ],
  };
}
