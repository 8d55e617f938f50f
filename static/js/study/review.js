// The review beside a replay: accuracy, a graph, and the moves that cost most.
import { ARROWS } from "../games/advice.js";
import { api, sleep } from "../lib/api.js";
import { button, byId, make, setText } from "../lib/dom.js";
import { speak } from "../lib/notices.js";
import { page, t } from "../lib/page.js";
import { forkUrl } from "./fork.js";
import { makeGraph } from "./graph.js";

const POLL_MS = 250;
const RETRY_MS = 2000;
const COSTLIEST = 3;
/** @type {Record<string, string>} */
const FAULTS = { inaccuracy: t("Inaccuracy"), mistake: t("Mistake"), blunder: t("Blunder") };

const root = byId("review");

export class Review {
  /** @type {ReviewedMove[]} */
  #moves = [];
  /** @type {ReviewedMove[]} */
  #costliest = [];
  /** @type {ReturnType<typeof makeGraph> | null} */
  #graph = null;
  #isOpen = true;
  #caption = make("p", { class: "muted caption" });
  #seat;
  #name;
  #goTo;

  /**
   * @param {number} seat
   * @param {string} name Whose moves these are, where there are several players.
   * @param {(inputs: number) => void} goTo
   */
  constructor(seat, name, goTo) {
    this.#name = name;
    this.#seat = seat;
    this.#goTo = goTo;
    this.#load();
  }

  close() {
    this.#isOpen = false;
  }

  /** @param {FromServer.Frame} frame */
  follow({ inputs }) {
    const next = this.#moves.findIndex((move) => move.inputs >= inputs);
    const count = this.#moves.length;
    const number = next < 0 ? count : next + 1;
    this.#graph?.point(number - 1);
    setText(this.#caption, t("Health of the board · move {number} of {count}", { number, count }));
  }

  /**
   * The better move, where the one that comes next was a fault.
   * @param {FromServer.Frame} frame
   * @returns {Advice | undefined}
   */
  adviceAt({ inputs }) {
    const next = this.#moves.find((move) => move.inputs >= inputs);
    const isShown = next && (next.grade in FAULTS || this.#costliest.includes(next));
    return isShown ? { keys: [next.best] } : undefined;
  }

  async #load() {
    const progress = /** @type {HTMLProgressElement} */ (make("progress"));
    const working = t("Going through the game…");
    const words = make("span", {}, working);
    root.replaceChildren(make("label", { class: "muted" }, words, progress));
    while (this.#isOpen) {
      const { status, body } = await api(
        "GET",
        `api/replays/${page.replay}/review?seat=${this.#seat}`,
      );
      if (!this.#isOpen) return;
      if (status === 200) return this.#show(body);
      if (status >= 400 && status < 500)
        return root.replaceChildren(
          t("This game cannot be reviewed: {cause}", { cause: body?.error }),
        );
      if (status === 202) progress.value = body.progress;
      words.textContent = status === 202 ? working : t("Waiting for the server…");
      await sleep(status === 202 ? POLL_MS : RETRY_MS);
    }
  }

  /** @param {{accuracy: number, rough: boolean, moves: ReviewedMove[]}} review */
  #show({ accuracy, rough, moves }) {
    if (!moves.length) return root.replaceChildren(t("No move was made."));
    this.#moves = moves;
    const costly = moves.filter(({ code, best, loss }) => code !== best && loss > 0);
    const costliest = costly.sort((a, b) => b.loss - a.loss).slice(0, COSTLIEST);
    this.#costliest = costliest;
    this.#graph = makeGraph(moves, costliest, ({ inputs }) => this.#goTo(inputs));
    this.#graph.element.setAttribute("aria-label", t("How healthy the board was, move by move"));
    const figure = `${Math.round(accuracy)}%`;
    const counts = Object.entries(FAULTS).map(
      ([fault, name]) => `${name} ${moves.filter(({ grade }) => grade === fault).length}`,
    );
    root.replaceChildren(
      make(
        "h2",
        {},
        make("strong", { id: "accuracy" }, figure),
        t("Accuracy"),
        " ",
        make("bdi", {}, this.#name),
      ),
      make("p", { class: "muted" }, counts.join(" · ")),
      rough
        ? make("p", { class: "rough" }, t("The computer judges this mode or size only roughly."))
        : "",
      make(
        "h3",
        { class: "label" },
        costliest.length ? t("Costliest moves") : t("No move could be bettered."),
      ),
      make("ol", {}, ...costliest.map((move) => this.#row(move))),
      this.#graph.element,
      this.#caption,
    );
    speak(`${t("Accuracy")} ${figure}`);
    this.#goTo((costliest[0] ?? moves[0]).inputs);
  }

  /** @param {ReviewedMove} move */
  #row(move) {
    const number = this.#moves.indexOf(move) + 1;
    const heading = [t("Move {number}", { number }), FAULTS[move.grade]]
      .filter(Boolean)
      .join(" · ");
    const detail = t("{played} lost {percent}% of the points ahead; {better} was best", {
      better: ARROWS[move.best],
      played: ARROWS[move.code],
      percent: Math.max(1, Math.round(100 * move.loss)),
    });
    const show = () => this.#goTo(move.inputs);
    return make(
      "li",
      {},
      button({}, show, make("strong", {}, heading), make("span", { class: "muted" }, detail)),
      make("a", { href: forkUrl(move, this.#seat) }, t("Try from here")),
    );
  }
}
