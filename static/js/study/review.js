// The review beside a replay: what to learn from the game, its graph, and one move at a time.
import { button, byId, make, setText } from "../lib/dom.js";
import { speak } from "../lib/notices.js";
import { number, page, t } from "../lib/page.js";
import { fetchReview } from "./fetch-review.js";
import { makeGraph } from "./graph.js";
import { lessonLink } from "./lesson-link.js";
import { hasFinesseFault, moveCard } from "./move-card.js";
import { GRADES, isFault, roundRows, sentence, statRows } from "./words.js";

const root = byId("review");

/** The panel for one seat's review. It follows the replay, and moves it. */
export class Review {
  /** @type {ReviewedMove[]} */
  #moves = [];
  /** The move that the replay is at. */
  #index = -1;
  /** @type {ReturnType<typeof makeGraph> | null} */
  #graph = null;
  /** @type {Map<number, HTMLElement>} The turning points' buttons, by move. */
  #chips = new Map();
  #isOpen = true;
  #heading = make("h3", { id: "move-heading" });
  #card = make("div", { class: "review-card" });
  #steps = [-1, 1].map((way) => this.#stepButton(way));
  #seat;
  #names;
  #seek;

  /**
   * @param {number} seat
   * @param {string[]} names By seat.
   * @param {(moment: {inputs: number, ms: number}) => void} seek
   */
  constructor(seat, names, seek) {
    this.#seat = seat;
    this.#names = names;
    this.#seek = seek;
    addEventListener("keydown", this.#keyDown);
    this.#load();
  }

  close() {
    this.#isOpen = false;
    removeEventListener("keydown", this.#keyDown);
  }

  /**
   * @param {FromServer.Frame} frame
   * @returns {Advice | undefined} The better move, where the one that is at hand was a fault.
   */
  follow({ inputs, ms, players }) {
    const moves = this.#moves;
    // A slide's moment is its key's, and a piece's is when it appeared.
    const index = moves[0]?.cells
      ? moves.findLastIndex((move) => move.inputs <= inputs && move.ms <= ms)
      : moves.findIndex((move) => move.inputs >= inputs);
    const board = players[this.#seat];
    const move = moves[index]?.number === (board.moves ?? board.pieces ?? 0) + 1 && moves[index];
    this.#showMove(move ? index : -1, board);
    if (!(move && isFault(move))) return undefined;
    return move.best ? { keys: [move.best] } : { keys: [], cells: move.best_cells };
  }

  async #load() {
    const bar = /** @type {HTMLProgressElement} */ (make("progress"));
    const words = make("span", {}, t("Going through the game…"));
    root.replaceChildren(make("label", { class: "muted" }, words, bar));
    const { report, error } = await fetchReview(page.replay, this.#seat, (progress) => {
      bar.value = progress ?? bar.value;
      setText(
        words,
        progress === null ? t("Waiting for the server…") : t("Going through the game…"),
      );
      return this.#isOpen;
    });
    if (error) root.replaceChildren(t("This game cannot be reviewed: {cause}", { cause: error }));
    else if (report?.moves.length) this.#show(report);
    else if (report) root.replaceChildren(t("No move was made."));
  }

  /** @param {ReviewReport} report */
  #show(report) {
    const { moves, moments, round, summary, notes, stats } = report;
    const rival = round ? this.#names[round.rival] : "";
    const texts = summary.map((each) => sentence(each));
    if (round) texts.unshift(sentence(round.verdict, rival));
    const [lead, ...rest] = texts;
    this.#moves = moves;
    this.#graph = makeGraph(report, page.ms, (index) => this.#goTo(index));
    root.replaceChildren(
      make(
        "div",
        { id: "summary" },
        make("h2", {}, lead, " ", this.#showButton(summary[0].move)),
        make(
          "p",
          {},
          rest.reduce((first, second) => t("{first} {second}", { first, second }), "").trim(),
          " ",
          lessonLink(summary.find(({ kind }) => kind === "practise")?.reason),
        ),
      ),
      report.rough
        ? make("p", { class: "rough" }, t("The computer judges this mode or size only roughly."))
        : "",
      this.#turningPoints(moments),
      make(
        "div",
        { class: "review-move" },
        this.#steps[0],
        this.#heading,
        this.#steps[1],
        this.#card,
      ),
      this.#accuracy(report),
      this.#graph.element,
      legend(report, rival),
      ...notes.map((note) => this.#note(note)),
      round ? roundTable(round, this.#names[this.#seat], rival) : "",
      stats ? statList(stats) : "",
    );
    speak(texts.join(" "));
    const asked = new URLSearchParams(location.search).get("move");
    this.#goTo(
      asked && moves[Number(asked)] ? Number(asked) : (moments[0] ?? summary[0].move ?? 0),
    );
  }

  /** @param {ReviewReport} report */
  #accuracy({ accuracy }) {
    const figure = make("strong", { id: "accuracy" }, `${Math.round(accuracy)}%`);
    return make("p", { class: "review-accuracy" }, t("Accuracy"), " ", figure);
  }

  /** @param {number[]} moments */
  #turningPoints(moments) {
    if (!moments.length) return "";
    for (const index of [...moments].sort((a, b) => a - b)) {
      const at = this.#moves[index].number;
      const label = { "aria-label": t("Move {number}", { number: at }) };
      this.#chips.set(
        index,
        button(label, () => this.#goTo(index), number(at)),
      );
    }
    return make(
      "div",
      { class: "review-points", id: "turning-points" },
      make("span", { class: "label" }, t("Turning points")),
      make("div", { class: "chips" }, ...this.#chips.values()),
    );
  }

  /** @param {FromServer.Remark} note */
  #note(note) {
    return make("p", { class: "review-note" }, sentence(note), " ", this.#showButton(note.move));
  }

  /** @param {number | null} move */
  #showButton(move) {
    return move === null ? "" : button({ class: "link" }, () => this.#goTo(move), t("Show"));
  }

  /** @param {number} way */
  #stepButton(way) {
    const [label, key] = way < 0 ? [t("Previous mistake"), "↑"] : [t("Next mistake"), "↓"];
    const attributes = { class: "round", "aria-label": label, title: `${label} (${key})` };
    return button(attributes, () => this.#step(way), way < 0 ? "‹" : "›");
  }

  /**
   * The next move that way with a fault of place or of keys, or -1.
   * @param {number} way
   */
  #nextFault(way) {
    const from = this.#index < 0 && way < 0 ? this.#moves.length : this.#index;
    /** @type {(move: ReviewedMove, index: number) => boolean} */
    const isNext = (move, index) =>
      (index - from) * way > 0 && (isFault(move) || hasFinesseFault(move));
    return way < 0 ? this.#moves.findLastIndex(isNext) : this.#moves.findIndex(isNext);
  }

  /** @param {number} way */
  #step(way) {
    if (this.#nextFault(way) >= 0) this.#goTo(this.#nextFault(way));
  }

  /** @param {KeyboardEvent} event */
  #keyDown = (event) => {
    const way = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!way || event.altKey || /** @type {Element} */ (event.target).closest("dialog, select"))
      return;
    event.preventDefault();
    this.#step(way);
  };

  /** @param {number} index */
  #goTo(index) {
    const { inputs, ms } = this.#moves[index];
    this.#seek({ inputs, ms });
  }

  /**
   * @param {number} index -1 between moves, as after the last.
   * @param {BoardView} board
   */
  #showMove(index, board) {
    if (index === this.#index) return;
    this.#index = index;
    const move = this.#moves[index];
    const words = move && [
      t("Move {number}", { number: move.number }),
      GRADES[move.grade],
      ...(move.undone ? [t("Taken back")] : []),
    ];
    setText(this.#heading, words?.join(" · ") ?? "");
    this.#heading.dataset.grade = move?.grade ?? "";
    this.#card.replaceChildren(...(move ? moveCard(move, board, this.#seat) : []));
    for (const [at, chip] of this.#chips) chip.setAttribute("aria-pressed", String(at === index));
    for (const [n, step] of this.#steps.entries())
      step.setAttribute("aria-disabled", String(this.#nextFault(2 * n - 1) < 0));
    if (move) this.#graph?.point(index);
  }
}

/** @type {(report: ReviewReport, rival: string) => HTMLElement} */
function legend({ round, moves }, rival) {
  /** @type {[look: string, label: string | false][]} */
  const keys = round
    ? [
        ["own", t("Stack")],
        ["rival", rival],
        ["sent", t("Sent")],
        ["received", t("Received")],
      ]
    : [
        ["own", t("Health of the board")],
        ["undone", moves.some((move) => move.undone) && t("Taken back")],
      ];
  const items = [...keys, ["moment", t("Turning points")]].flatMap(([look, label]) =>
    label ? [make("li", { "data-key": String(look) }, make("bdi", {}, label))] : [],
  );
  return make("ul", { class: "review-legend muted" }, ...items);
}

/** @type {(round: FromServer.RoundStory, ...names: string[]) => HTMLElement} */
const roundTable = ({ verdict }, ...names) =>
  make(
    "table",
    { class: "review-round", id: "review-round" },
    make("tr", {}, make("td"), ...names.map((name) => make("th", {}, make("bdi", {}, name)))),
    ...roundRows(verdict.figures).map(([label, ...both]) =>
      make("tr", {}, make("th", {}, label), ...both.map((each) => make("td", {}, number(each)))),
    ),
  );

/** @param {FromServer.Stats} stats */
const statList = (stats) =>
  make(
    "dl",
    { class: "review-stats", id: "review-stats" },
    ...statRows(stats).map(([label, figure]) =>
      make("div", {}, make("dt", {}, label), make("dd", {}, number(figure))),
    ),
  );
