import { byId, changeDetector, make, setText } from "../lib/dom.js";
import { page, t } from "../lib/page.js";
import { nameplate } from "../members/badge.js";
import { Countdown } from "../members/countdown.js";
import { formatName } from "../members/words.js";

/** The seconds until a round starts: small while people get ready, then on the whole screen. */
export class CountIn {
  #isNewCast = changeDetector();
  #isNewDigit = changeDetector();
  #countdown = new Countdown((digits, seconds) => {
    // A new node starts its animation.
    if (this.#isNewDigit(digits)) byId("countdown").replaceChildren(make("span", {}, digits));
    setText(byId("starting"), seconds && !digits ? t("Starts in {seconds} s", { seconds }) : "");
  });

  /** @param {Room} room */
  draw(room) {
    this.#countdown.follow(room);
    if (room.phase !== "countdown") return;
    const entrants = room.players.filter(({ starting }) => starting);
    setText(byId("coming-name"), formatName(room.mode));
    setText(byId("coming-line"), page.formats[room.mode].line);
    if (this.#isNewCast(entrants.map((each) => [each.name, each.look])))
      byId("entrants").replaceChildren(...entrants.map((each) => nameplate("li", each)));
  }

  stop() {
    this.#countdown.stop();
  }
}
