// The dialog in which the host sets the room up, and anyone can sit out.

import { all, button, byId, dialogById, keyedList, make } from "../lib/dom.js";
import { t } from "../lib/page.js";
import { ownMember } from "../seat/state.js";
import { botOf, rememberedLevel } from "./bots.js";

/**
 * @param {HostsPage} game
 * @returns {(room: Room) => void}
 */
export function toolsDrawer(game) {
  const switches = /** @type {HTMLInputElement[]} */ (all("[data-switch]"));
  const sitOut = /** @type {HTMLInputElement} */ (byId("sit-out"));
  const level = /** @type {HTMLSelectElement} */ (byId("bot-level"));

  /** @param {Outgoing} message */
  async function send(message) {
    const answer = await game.connection.request(message);
    if (answer.type === "error" && game.room) draw(game.room); // put the control back
  }

  /** @param {number} rounds */
  async function setRounds(rounds) {
    const series = game.room?.series;
    if (rounds === (series?.rounds ?? 0) && !series?.over) return;
    const isUnderWay = series?.played && !series.over;
    if (!isUnderWay || (await game.confirm(t("Give up this series and its points?"), t("OK"))))
      send({ type: "settings", rounds });
  }

  const drawRemoved = keyedList(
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

  /** @param {Room} room */
  function draw(room) {
    const rounds = room.series?.rounds ?? 0;
    byId("host-settings").hidden = room.you !== room.host;
    sitOut.checked = Boolean(ownMember(room)?.sitting_out);
    for (const card of all("[data-format]"))
      card.setAttribute("aria-pressed", String(card.dataset.format === room.next_mode));
    for (const chip of all("[data-rounds]"))
      chip.setAttribute("aria-pressed", String(Number(chip.dataset.rounds) === rounds));
    for (const box of switches) box.checked = room[/** @type {"mix"} */ (box.dataset.switch)];
    drawRemoved(room.removed);
  }

  level.value = String(rememberedLevel());
  byId("open-room").onclick = () => dialogById("room").showModal();
  byId("seat-bot").onclick = () => {
    dialogById("room").close(); // so that the newcomer is seen
    send(botOf(Number(level.value)));
  };
  sitOut.onchange = () => send({ type: "sit_out", out: sitOut.checked });
  for (const card of all("[data-format]"))
    card.onclick = () => send({ type: "settings", mode: card.dataset.format });
  for (const chip of all("[data-rounds]"))
    chip.onclick = () => setRounds(Number(chip.dataset.rounds));
  for (const box of switches)
    box.onchange = () => send({ type: "settings", [String(box.dataset.switch)]: box.checked });
  return draw;
}
