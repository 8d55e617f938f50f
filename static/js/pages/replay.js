import "../shell/shell.js";
import { describeHint } from "../boards/advice.js";
import { KINDS, kindWithTrays } from "../boards/kinds.js";
import { routeSteps } from "../boards/route.js";
import { api } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { loadScript } from "../lib/late.js";
import { speak, toast } from "../lib/notices.js";
import { page, t } from "../lib/page.js";
import { offerText } from "../lib/share.js";
import { describeFigure } from "../members/figures.js";
import { Gallery } from "../members/gallery.js";
import { forkUrl } from "../study/fork.js";
import { Transport } from "../study/transport.js";

const PHONE_PX = 560;
const MOST_BOARDS = 8; // of more, only the chosen one is drawn
const CAPTION_PX = 44; // a name, and the figures under it

/** @param {ReplaySeat} player */
const figuresOf = ({ figures }) =>
  figures
    .map(([name, value]) => describeFigure(name, value))
    .map(({ label, text }) => `${label} ${text}`)
    .join(" · ");

/** A replay: its boards, and the tools for studying it. */
class ReplayPage {
  /** @type {FromServer.Frame | null} */
  #frame = null;
  /** @type {Gallery | null} */
  #gallery = null;
  /** @type {import("../study/review.js").Review | null} */
  #review = null;
  #isReviewing = false;
  /** Whose moves are studied. */
  #seat = 0;
  #picker = /** @type {HTMLSelectElement} */ (byId("seat"));
  #transport = new Transport(
    () => this.#seat,
    (message) => this.#hear(message),
  );

  constructor() {
    this.#picker.onchange = () => {
      this.#seat = this.#picker.selectedIndex;
      this.#showReview(this.#isReviewing);
    };
    byId("advise").onclick = () => this.#transport.ask({ type: "hint", seat: this.#seat });
    byId("fork").onclick = () => this.#frame && location.assign(forkUrl(this.#frame, this.#seat));
    byId("fumen")?.addEventListener("click", () => this.#offerFumen());
    if (page.hasReviews) byId("open-review").onclick = () => this.#showReview(!this.#isReviewing);
  }

  /** @param {Incoming} message */
  #hear(message) {
    if (message.type === "frame") {
      this.#frame = message;
      byId("route").replaceChildren();
      if (!this.#gallery) this.#seatPlayers(message.players);
      this.#draw(this.#review?.follow(message));
    } else if (message.type === "hint") {
      this.#draw(message);
      if (message.cells) byId("route").replaceChildren(routeSteps(message.keys));
      speak(describeHint(message));
    }
  }

  /** @param {ReplaySeat[]} players */
  #seatPlayers(players) {
    const query = new URLSearchParams(location.search);
    const isPhone = innerWidth <= PHONE_PX;
    // A phone has no width for several boards and their trays.
    const kind =
      isPhone && players.length > 1 && players.length <= MOST_BOARDS
        ? KINDS[page.game]
        : kindWithTrays(page.game, page.modes[page.mode]);
    const gap = isPhone || players.length > 4 ? 12 : 48;
    this.#gallery = new Gallery(byId("boards"), kind, { gap, captionPx: CAPTION_PX });
    this.#seat = players[Number(query.get("seat"))] ? Number(query.get("seat")) : 0;
    this.#picker.append(...players.map(({ name }) => new Option(name)));
    this.#picker.hidden = players.length < 2;
    this.#picker.selectedIndex = this.#seat;
    if (query.has("review") && page.hasReviews) this.#showReview(true);
  }

  /** @param {Advice} [advice] */
  #draw(advice) {
    const players = this.#frame?.players;
    if (!players) return;
    const views = players.map((each, seat) => ({
      ...each,
      id: seat,
      figure: figuresOf(each),
      ...(seat === this.#seat && { advice, isChosen: players.length > 1 }),
    }));
    this.#gallery?.draw(views.length > MOST_BOARDS ? [views[this.#seat]] : views);
    const { status } = players[this.#seat];
    byId("advise").toggleAttribute("disabled", status !== "playing");
    byId("fork").toggleAttribute("disabled", status === "over" || status === "won");
  }

  async #offerFumen() {
    const { ok, body } = await api("GET", `api/replays/${page.replay}/fumen?seat=${this.#seat}`);
    if (ok) offerText(body.fumen);
    else toast(body?.error ?? t("That is not possible just now."));
  }

  /** @param {boolean} isOpen */
  async #showReview(isOpen) {
    this.#isReviewing = isOpen;
    this.#review?.close();
    this.#review = null;
    this.#draw();
    byId("open-review")?.setAttribute("aria-expanded", String(isOpen));
    byId("review").hidden = !isOpen;
    if (!isOpen) return;
    this.#transport.pause();
    /** @type {typeof import("../study/review.js")} */
    const { Review } = await loadScript("study/review");
    if (!this.#isReviewing || this.#review) return; // closed, or opened twice, meanwhile
    const names = this.#frame?.players.map(({ name }) => name) ?? [];
    this.#review = new Review(this.#seat, names, (moment) =>
      this.#transport.ask({ type: "seek", ...moment }),
    );
  }
}

new ReplayPage();
