// What the reviews add up to, on the player's own page.
import { all, byId, setText } from "../lib/dom.js";
import { fetchReview } from "../study/fetch-review.js";
import { lessonLink } from "../study/lesson-link.js";
import { REASONS } from "../study/reasons.js";

for (const each of all("[data-habit]"))
  setText(each, REASONS[String(each.dataset.habit)]?.habit ?? "");
for (const each of all("[data-practise]")) {
  const reason = each.dataset.practise;
  each.append(REASONS[String(reason)]?.practise ?? "", " ", lessonLink(reason));
}

byId("review-recent")?.addEventListener("click", async () => {
  const games = String(byId("review-recent").dataset.reviews).trim().split(" ");
  const bar = /** @type {HTMLProgressElement} */ (byId("review-progress"));
  byId("review-recent").toggleAttribute("disabled", true);
  bar.hidden = false;
  for (const [done, game] of games.entries()) {
    const [replay, seat] = game.split(":");
    await fetchReview(replay, seat, (progress) => {
      bar.value = (done + (progress ?? 0)) / games.length;
      return true;
    });
  }
  location.reload();
});
