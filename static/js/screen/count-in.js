// The seconds until a round starts: small while people get ready, then on the whole screen.
import { byId, changeDetector, make, setText } from "../lib/dom.js";
import { t } from "../lib/page.js";
import { play } from "../lib/sound.js";
import { nameplate } from "./names.js";
import { describeFormat } from "./words.js";

const TICK_MS = 100;
const isNewCast = changeDetector();
let timer = 0;

/** @param {Room} room */
function showEntrants({ players }) {
  // A round that resumes after a restart already has its players.
  const resuming = players.filter(({ in_round }) => in_round);
  const entrants = resuming.length ? resuming : players.filter(({ ready, away }) => ready && !away);
  if (!isNewCast(entrants.map(({ name, look }) => [name, look]))) return;
  byId("entrants").replaceChildren(...entrants.map((each) => nameplate("li", each)));
}

/** @param {string} digits */
function showDigits(digits) {
  if (byId("countdown").textContent === digits) return;
  byId("countdown").replaceChildren(make("span", {}, digits)); // a new node starts its animation
  if (digits) play("tick");
}

export const stopCounting = () => clearInterval(timer);

/** @param {Room} room */
export function countIn(room) {
  const isCounting = room.phase === "countdown";
  const isSettled = room.starts_in !== undefined;
  const startsAt = performance.now() + (room.starts_in ?? 0);
  if (isCounting) {
    const { name, line } = describeFormat(room);
    setText(byId("coming-name"), name);
    setText(byId("coming-line"), line);
    showEntrants(room);
  }
  const tick = () => {
    const seconds = Math.max(1, Math.ceil((startsAt - performance.now()) / 1000));
    showDigits(isSettled && isCounting ? String(seconds) : "");
    const isWaiting = isSettled && !isCounting;
    setText(byId("starting"), isWaiting ? t("Starts in {seconds} s", { seconds }) : "");
  };
  stopCounting();
  if (isSettled) timer = setInterval(tick, TICK_MS);
  tick();
}
