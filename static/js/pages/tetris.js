import { GamePage } from "../game/game-page.js";
import { HighScoreCookie } from "../game/high-score.js";
import { byId, dialogById } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import { t } from "../lib/page.js";
import { TetrisFace } from "../seat/tetris/face.js";

const cookie = new HighScoreCookie();
const game = new GamePage(TetrisFace, (now) => {
  cookie.renew(now);
  byId("reset-best").toggleAttribute("disabled", !(now.best || now.best_ms));
});

byId("reset-best").onclick = async () => {
  const mode = game.snapshot?.mode;
  dialogById("settings").close();
  if (!mode || !(await game.confirm(t("Reset your high score in this mode?"), t("Reset")))) return;
  if (!(await cookie.reset(mode))) toast(t("That is not possible just now."));
};
