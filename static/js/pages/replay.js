// A replay: its boards, and the tools for studying it.
import "./shell.js";
import { describeHint } from "../games/advice.js";
import { STUDY_KINDS } from "../games/kinds.js";
import { byId } from "../lib/dom.js";
import { speak } from "../lib/notices.js";
import { page } from "../lib/page.js";
import { Gallery } from "../room/gallery.js";
import { forkUrl } from "../study/fork.js";
import { Transport } from "../study/transport.js";

const gallery = new Gallery(byId("boards"), STUDY_KINDS[page.game]);
const seats = /** @type {HTMLSelectElement} */ (byId("seat"));
const seat = () => Math.max(0, seats.selectedIndex);

/** @type {FromServer.Frame | null} */
let frame = null;
/** @type {import("../study/review.js").Review | null} */
let review = null;

const transport = new Transport(seat, (message) => {
  if (message.type === "frame") {
    if (!frame) listPlayers(message.players);
    frame = message;
    review?.follow(frame);
    draw(review?.adviceAt(frame));
  } else if (message.type === "hint") {
    draw(message);
    speak(describeHint(message));
  }
});

/** @param {Contender[]} players */
function listPlayers(players) {
  seats.append(...players.map(({ name }) => new Option(name)));
  seats.hidden = players.length < 2;
  const query = new URLSearchParams(location.search);
  seats.selectedIndex = players[Number(query.get("seat"))] ? Number(query.get("seat")) : 0;
  if (query.has("review")) showReview(true);
}

/** @param {Advice} [advice] */
function draw(advice) {
  if (!frame) return;
  gallery.draw(
    frame.players.map((each, at) =>
      at === seat() ? { ...each, advice, isChosen: !seats.hidden } : each,
    ),
  );
  const { status } = frame.players[seat()];
  byId("advise").toggleAttribute("disabled", status !== "playing");
  byId("fork").toggleAttribute("disabled", status === "over" || status === "won");
}

/** @param {boolean} isOpen */
async function showReview(isOpen) {
  if (!page.hasReviews) return;
  byId("open-review").setAttribute("aria-expanded", String(isOpen));
  byId("review").hidden = !isOpen;
  if (isOpen) transport.pause();
  const { Review } = await import("../study/review.js");
  review?.close();
  review = isOpen
    ? new Review(seat(), seats.hidden ? "" : seats.value, (inputs) =>
        transport.ask({ type: "seek", inputs }),
      )
    : null;
  draw();
}

seats.onchange = () => (review ? showReview(true) : draw());
byId("advise").onclick = () => transport.ask({ type: "hint", seat: seat() });
byId("fork").onclick = () => frame && location.assign(forkUrl(frame, seat()));
if (page.hasReviews) byId("open-review").onclick = () => showReview(byId("review").hidden === true);
