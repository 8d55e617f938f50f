import { describeHint } from "../games/advice.js";
import { ENTER, actionOf as playersActionOf } from "../input/actions.js";
import { Input } from "../input/input.js";
import { Connection } from "../lib/connection.js";
import { partsOf, setText } from "../lib/dom.js";
import { explain, speak, toast } from "../lib/notices.js";
import { asPerson, page } from "../lib/page.js";
import { changeSettings, settings } from "../lib/settings.js";
import { play } from "../lib/sound.js";
import { cardDrawer } from "./card.js";
import { cardFor, withdrawalText } from "./card-words.js";
import { figureDrawer } from "./figures.js";
import { Opening } from "./opening.js";
import { afterHearing, afterSending, awaitsDaily, EMPTY, hasTask, outcomeOf } from "./state.js";

/** @typedef {import("./state.js").SeatState} SeatState */

/**
 * What differs between the games.
 * @typedef {object} Face
 * @property {BoardKind} kind
 * @property {string} out What a player is told whose part in a round is over.
 * @property {(now: Snapshot, outcome?: Outcome) => void} draw With a key's outcome laid over.
 * @property {(now: Snapshot, before: Snapshot | null) => void} react Sounds and effects, once a snapshot.
 * @property {(now: Snapshot) => Card | null} card
 * @property {(now: Snapshot) => boolean} showsFirstRule Whether the player has used it.
 * @property {() => void} [read]
 * @property {() => boolean} [revealsResult] Shows a final result that was held back, if there is one.
 */

/**
 * What the page around a seat adds to it.
 * @typedef {object} Surroundings
 * @property {(control: string) => string | undefined} [actionOf] Keys other than the player's own.
 * @property {(slot: number) => boolean} [takesPad]
 * @property {() => void} [drawn]
 * @property {(control: string) => boolean} [intercept] Takes a control for an open dialog.
 * @property {(code: number) => boolean} [takesKey]
 * @property {(action: string) => void} [command]
 * @property {(now: Snapshot) => Card | null} [exerciseCard]
 * @property {HTMLElement} [offer] For the card that a game starts from.
 * @property {(message: Incoming, isFirst: boolean, earlier: SeatState) => void} [heard]
 */

/** One player's place on a page: an element to draw in, a connection and an input. */
export class Seat {
  state = EMPTY;
  #drawFigures;
  #drawCard;
  #around;

  /**
   * @param {HTMLElement} root
   * @param {new (seat: Seat) => Face} GameFace
   * @param {Surroundings} [around]
   */
  constructor(root, GameFace, around = {}) {
    this.root = root;
    this.part = partsOf(root);
    this.#around = around;
    this.connection = new Connection(asPerson(`ws/${page.game}?outcomes=1`), {
      message: (message, isFirst) => this.#hear(message, isFirst),
      sent: (message) => this.update(afterSending(this.state, message)),
      lost: () => {
        this.input.releaseAll();
        this.update({ unanswered: [], beatsLeft: null });
      },
    });
    this.input = new Input({
      actionOf: around.actionOf ?? playersActionOf,
      takesPad: around.takesPad,
      modeKeys: () => page.modes[String(this.state.snapshot?.mode)]?.keys ?? [],
      key: (code, isRepeat) => this.#key(code, isRepeat),
      command: (action) => around.command?.(action),
      intercept: around.intercept ?? (() => false),
    });
    this.opening = new Opening(this);
    this.#drawFigures = figureDrawer(this);
    this.#drawCard = cardDrawer(this, around.offer);
    this.face = new GameFace(this);
    addEventListener("settings", () => this.draw());
    document.addEventListener("visibilitychange", () => document.hidden && this.stepAway());
  }

  /** @param {Partial<SeatState>} changes */
  update(changes) {
    if (changes === this.state) return;
    this.state = { ...this.state, ...changes };
    this.draw();
  }

  draw() {
    const { root, part, state, face } = this;
    const { snapshot: now, advice, beatsLeft, room } = state;
    if (!now) return;
    const { plain, together, ranked } = page.modes[now.mode];
    if (root.dataset.mode !== now.mode) root.dataset.mode = now.mode;
    root.toggleAttribute("data-plain", plain);
    root.toggleAttribute("data-exercise", "exercise" in now);
    root.toggleAttribute("data-newcomer", !settings.learned[page.game]);
    part("unranked").toggleAttribute("hidden", now.ranked || together || !ranked || hasTask(now));
    if (!room) setText(part("countdown"), beatsLeft || ""); // a room has a countdown of its own
    face.draw({ ...now, advice }, outcomeOf(state));
    this.#drawFigures(now);
    this.#drawCard(
      now.exercise ? (this.#around.exerciseCard?.(now) ?? null) : cardFor(state, face),
      now,
    );
    this.#around.drawn?.();
  }

  /** The player's attention is elsewhere, so nothing should move. */
  stepAway() {
    this.input.releaseAll();
    this.update({ beatsLeft: null });
    if (this.state.snapshot?.status === "playing") this.connection.send({ type: "pause" });
  }

  /**
   * @param {number} code
   * @param {boolean} isRepeat
   */
  #key(code, isRepeat) {
    if (this.#around.takesKey?.(code) || (code === ENTER && this.face.revealsResult?.())) return;
    if (!(awaitsDaily(this.state) || this.opening.takes(code)))
      this.connection.send({ type: "key", code, ...(isRepeat && { repeat: true }) });
  }

  /**
   * @param {Incoming} message
   * @param {boolean} isFirst
   */
  #hear(message, isFirst) {
    const earlier = this.state;
    this.state = afterHearing(earlier, message, isFirst);
    if (message.type === "snapshot") this.#react(message, this.state.before);
    else if (message.type === "hint") speak(describeHint(message));
    else if (message.type === "error") explain(message);
    if (this.state !== earlier) this.draw();
    this.#around.heard?.(message, isFirst, earlier);
  }

  /**
   * @param {Snapshot} now
   * @param {Snapshot | null} before
   */
  #react(now, before) {
    this.face.react(now, before);
    if (!settings.learned[page.game] && this.face.showsFirstRule(now))
      changeSettings({ learned: { ...settings.learned, [page.game]: true } });
    // A round that ends by it has no card on which to say why.
    if (now.withdrawn && now.replay && !before?.replay) toast(withdrawalText(now.withdrawn));
    const hasEnded =
      before?.status === "playing" && (now.status === "won" || now.status === "over");
    if (hasEnded && !page.modes[now.mode].together) play(now.status === "won" ? "win" : "lose");
  }
}
