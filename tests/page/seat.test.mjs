import "./page.mjs";
import assert from "node:assert/strict";
import { test } from "node:test";
import { card as card2048 } from "../../static/js/seat/2048/words.js";
import { cardFor } from "../../static/js/seat/card-words.js";
import { figureTexts } from "../../static/js/seat/figure-words.js";
import { resultText } from "../../static/js/seat/occasion.js";
import * as seat from "../../static/js/seat/state.js";

const FACE = { card: card2048, out: "No moves left" };
const LEFT = { type: "key", code: 37 };

const snapshot = (fields) => ({
  type: "snapshot",
  mode: "classic",
  status: "playing",
  score: 0,
  best: 0,
  moves: 0,
  ...fields,
});
const hear = (state, ...messages) =>
  messages.reduce((earlier, message) => seat.afterHearing(earlier, message, false), state);
const showing = (fields) => hear(seat.EMPTY, snapshot(fields));

test("the first unanswered key is drawn ahead, until a snapshot answers it", () => {
  let state = showing({ outcomes: { 37: "left", 39: "right" } });
  state = seat.afterSending(state, { type: "ping", seq: 1 });
  state = seat.afterSending(state, { ...LEFT, seq: 2 });
  state = seat.afterSending(state, { type: "key", code: 39, seq: 3 });
  assert.equal(seat.outcomeOf(state), "left");
  assert.equal(seat.outcomeOf(hear(state, { type: "room", ack: 2 })), "left");
  assert.equal(seat.outcomeOf(hear(state, snapshot({ ack: 2, outcomes: { 39: "on" } }))), "on");
  assert.equal(seat.outcomeOf(hear(state, { type: "error", ack: 3 })), undefined);
});

test("a step is news only within one game, and on one socket", () => {
  const [state, next] = [showing(), snapshot({ moves: 1 })];
  assert.equal(hear(state, next).before, state.snapshot);
  assert.equal(seat.afterHearing(state, next, true).before, null);
  assert.equal(hear(state, { ...next, size: 5 }).before, null);
  assert.equal(hear(state, { ...next, kind: "challenge" }).before, null);
});

test("a hint lasts for its turn", () => {
  const state = hear(showing(), { type: "hint", keys: [37] });
  assert.deepEqual(hear(state, snapshot()).advice.keys, [37]);
  assert.equal(hear(state, snapshot({ moves: 1 })).advice, undefined);
});

test("a room is left by its message, or when a new socket finds a solo game", () => {
  const state = hear(showing(), { type: "room", code: "ABCD" });
  assert.equal(hear(state, { type: "left" }).room, null);
  assert.equal(seat.afterHearing(state, snapshot(), true).room, null);
  assert.equal(seat.afterHearing(state, snapshot({ mode: "versus" }), true).room.code, "ABCD");
});

test("a count stops when its game begins or is left", () => {
  const state = { ...showing({ status: "ready" }), beatsLeft: 2 };
  assert.equal(hear(state, snapshot({ status: "ready" })).beatsLeft, 2);
  assert.equal(hear(state, snapshot()).beatsLeft, null);
  assert.equal(hear(state, snapshot({ status: "ready", mode: "sprint" })).beatsLeft, null);
});

test("the card waits for a daily, introduces it once, and gives a result in words", () => {
  const asking = seat.afterSending(showing(), { type: "open", mode: "daily", seq: 1 });
  assert.equal(cardFor(asking, FACE).heading, "Preparing the daily…");
  const daily = hear(asking, snapshot({ ack: 1, mode: "daily", daily: { par: 41 } }));
  assert.equal(cardFor(daily, FACE).heading, "Par: 41 moves");
  assert.equal(cardFor({ ...daily, isIntroduced: true }, FACE), null);
  const over = showing({ status: "over", finished: true, score: 32568, moves: 1500 });
  const { figure, detail, choices } = cardFor(over, FACE);
  assert.deepEqual([figure, detail, choices[1][1]], ["32,568", "Moves: 1,500", "undo"]);
});

test("a long name leaves its verdict room", () => {
  const challenge = { name: "W".repeat(24), score: 9, verdict: "lost" };
  const state = showing({ status: "over", finished: true, challenge });
  assert.equal(cardFor(state, FACE).heading, `${"W".repeat(13)}… wins!`);
});

test("in a round the card only says that one's part is over", () => {
  const out = { mode: "versus", status: "over" };
  assert.equal(cardFor(showing(out), FACE).heading, "No moves left");
  assert.equal(cardFor(showing({ ...out, replay: "r" }), FACE), null);
});

test("score and best are plain digits, and the other figures follow the language", () => {
  const rivals = [{ name: "Ann", value: 40000, solved_in: null }, { you: true }];
  const room = { you: 0, players: [{ figures: { sent: 7 } }] };
  const texts = figureTexts(snapshot({ score: 32568, best: 50000, moves: 1200, rivals }), room);
  assert.deepEqual(
    [texts.score, texts.best, texts.moves, texts.rival, texts.sent],
    ["32568", "50000", "1,200", "40,000", "7"],
  );
});

test("one line is not lines", () => {
  const cleared = (progress) => resultText("sprint", { won: false, score: 0, progress });
  assert.deepEqual([0, 1, 2].map(cleared), ["0 lines", "1 line", "2 lines"]);
});
