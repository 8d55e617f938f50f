// The dialog in which the host chooses what the room plays, and anyone can sit out.
import { all, button, byId, keyedList, make, setText } from "../lib/dom.js";
import { t } from "../lib/page.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("room"));
const switches = /** @type {HTMLInputElement[]} */ (all("[data-switch]"));
const sitOut = /** @type {HTMLInputElement} */ (byId("sit-out"));

/**
 * A format's name and its line, as its card has them.
 * @param {string} mode
 */
export function wordsFor(mode) {
  const card = dialog.querySelector(`[data-format="${mode}"]`);
  const [name, line] = ["strong", "span"].map((tag) => card?.querySelector(tag)?.textContent ?? "");
  return { name, line };
}

/** @param {Room} room */
function nextUp({ next_mode, series, mix, locked }) {
  const number = series && (series.over ? 1 : series.played + 1);
  const round =
    series && t("Round {number} of {count}", { number: number ?? 1, count: series.rounds });
  return [wordsFor(next_mode).name, mix && t("Mix"), round, locked && t("Locked")]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {(message: Outgoing) => Promise<Incoming>} request
 * @param {(question: string, yes: string) => Promise<boolean>} confirm
 * @returns {(room: Room) => void}
 */
export function formatControls(request, confirm) {
  /** @type {Room | null} */
  let shown = null;

  /** @param {Outgoing} message */
  async function send(message) {
    const answer = await request(message);
    if (answer.type === "error" && shown) show(shown); // put the control back
  }

  const showRemoved = keyedList(
    byId("removed"),
    (/** @type {FromServer.Removed} */ { id }) => id,
    ({ id, name }) => {
      const allow = button({}, () => send({ type: "allow", id }), t("Let back in"));
      return {
        element: make("li", { class: "setting" }, make("bdi", {}, name), allow),
        update() {},
      };
    },
  );

  byId("open-room").onclick = () => dialog.showModal();
  sitOut.onchange = () => send({ type: "sit_out", out: sitOut.checked });
  for (const card of all("[data-format]")) {
    card.onclick = () => send({ type: "settings", mode: card.dataset.format });
  }
  for (const chip of all("[data-rounds]")) {
    chip.onclick = async () => {
      const isUnderWay = shown?.series?.played && !shown.series.over;
      if (chip.getAttribute("aria-pressed") === "true" && !shown?.series?.over) return;
      if (isUnderWay && !(await confirm(t("Give up this series and its points?"), t("OK")))) return;
      send({ type: "settings", rounds: Number(chip.dataset.rounds) });
    };
  }
  for (const box of switches)
    box.onchange = () => send({ type: "settings", [String(box.dataset.switch)]: box.checked });

  /** @param {Room} room */
  function show(room) {
    shown = room;
    byId("host-settings").toggleAttribute("disabled", room.you !== room.host);
    sitOut.checked = Boolean(room.players[room.you ?? -1]?.sitting_out);
    for (const card of all("[data-format]"))
      card.setAttribute("aria-pressed", String(card.dataset.format === room.next_mode));
    for (const chip of all("[data-rounds]"))
      chip.setAttribute(
        "aria-pressed",
        String(Number(chip.dataset.rounds) === (room.series?.rounds ?? 0)),
      );
    for (const box of switches) box.checked = room[/** @type {"mix"} */ (box.dataset.switch)];
    showRemoved(room.removed);
    setText(byId("next-up"), nextUp(room));
    setText(byId("rule"), wordsFor(room.next_mode).line);
  }
  return show;
}
