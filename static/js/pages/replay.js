// A replay. The page keeps the time; the server says what the boards were at that time.
import "./shell.js";
import { KINDS } from "../games/kinds.js";
import { Connection } from "../lib/connection.js";
import { byId, setText } from "../lib/dom.js";
import { explain } from "../lib/notices.js";
import { duration, page, t } from "../lib/page.js";
import { Gallery } from "../room/gallery.js";

const SKIP_MS = 5000;
const FRAME_MS = 15;

const gallery = new Gallery(byId("boards"), KINDS[page.game]);
const seekBar = /** @type {HTMLInputElement} */ (byId("seek"));
const speed = /** @type {HTMLSelectElement} */ (byId("speed"));

let position = 0;
let isPlaying = true;
let askedFor = 0;
let isWaiting = true; // one question at a time, so that a slow link gets fewer frames, not later ones

const connection = new Connection(`ws/replay/${page.replay}`, {
  message(message, isFirst) {
    if (message.type === "error") explain(message);
    if (message.type !== "frame") return;
    isWaiting = false;
    askedFor = message.ms;
    if (!isFirst || message.ms === Math.round(position)) gallery.draw(message.players);
  },
});

/** @param {boolean} playing */
function setPlaying(playing) {
  if (playing && position >= page.ms) position = 0;
  isPlaying = playing;
  byId("pause").toggleAttribute("data-paused", !playing);
  byId("pause").setAttribute("aria-label", playing ? t("Pause") : t("Play"));
}

/** @param {number} ms */
function moveTo(ms) {
  position = Math.max(0, Math.min(page.ms, ms));
  seekBar.value = String(position);
  seekBar.setAttribute("aria-valuetext", duration(position));
  setText(byId("time"), `${duration(position)} / ${duration(page.ms)}`);
  if (position === page.ms) setPlaying(false);
}

let lastAt = performance.now();
setInterval(() => {
  const elapsed = performance.now() - lastAt;
  lastAt += elapsed;
  if (!connection.live || document.hidden) return;
  if (isPlaying) moveTo(position + elapsed * Number(speed.value));
  if (isWaiting || Math.round(position) === askedFor) return;
  isWaiting = true;
  connection.send({ type: "seek", ms: Math.round(position) });
}, FRAME_MS);

byId("pause").onclick = () => setPlaying(!isPlaying);
seekBar.oninput = () => moveTo(Number(seekBar.value));
addEventListener("keydown", (event) => {
  const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
  if (isShortcut || /** @type {Element} */ (event.target).closest("dialog")) return;
  const skip = { ArrowLeft: -SKIP_MS, ArrowRight: SKIP_MS }[event.key];
  if (skip) moveTo(position + skip);
  else if (event.code === "Space" && !(event.target instanceof HTMLButtonElement))
    setPlaying(!isPlaying);
  else return;
  event.preventDefault();
});
