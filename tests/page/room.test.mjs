import "./page.mjs";
import assert from "node:assert/strict";
import { test } from "node:test";
import { podiumSteps, sceneOf } from "../../static/js/members/scene.js";
import { nextText, reasonText, verdictText, waitText } from "../../static/js/members/words.js";

const [ANN, BOB, CY] = ["Ann", "Bob", "Cy"].map((name, id) => ({ id, name, place: id + 1 }));

/** As Ann sees it, after she has beaten Bob. Cy came later. */
const finished = (fields, resultFields) => ({
  phase: "finished",
  you: 0,
  players: [ANN, BOB, CY],
  next_mode: "versus",
  result: { replay: "first", lines: [ANN, BOB], ...resultFields },
  verdict: { kind: "member", winners: [0], team: null },
  table: [BOB, ANN],
  ...fields,
});

test("the result is for those who played, until they are ready or a new series begins", () => {
  assert.equal(sceneOf(finished()), "result");
  assert.equal(sceneOf(finished({ you: 2 })), "lobby");
  assert.equal(sceneOf(finished({ players: [{ ...ANN, ready: true }, BOB] })), "lobby");
  assert.equal(sceneOf(finished({}, { superseded: true })), "lobby");
});

test("a choice of scene holds for its own result alone", () => {
  assert.equal(sceneOf(finished(), { replay: "first", scene: "lobby" }), "lobby");
  assert.equal(sceneOf(finished(), { replay: "older", scene: "lobby" }), "result");
  assert.equal(sceneOf(finished({ you: 2 }), { replay: "first", scene: "result" }), "result");
});

test("a duel is a round against the one computer that is still here", () => {
  const against = (...bots) => finished({ against_computer: true, players: [ANN, ...bots] });
  assert.equal(sceneOf(against({ ...BOB, bot: 1 })), "duel");
  assert.equal(sceneOf(against({ ...BOB, bot: 1 }, { ...CY, bot: 1 })), "result");
  assert.equal(sceneOf(against({ ...BOB, left: true }, { ...CY, bot: 1 })), "result");
});

test("a countdown leaves the lobby up for whoever it leaves out", () => {
  const counting = (starting) => finished({ phase: "countdown", players: [{ ...ANN, starting }] });
  assert.deepEqual([sceneOf(counting(true)), sceneOf(counting(false))], [null, "lobby"]);
  assert.equal(waitText(counting(false), 2), "Starts without you in 2 s");
});

test("the verdict is the server's, whatever the places say", () => {
  const saying = (kind, winners, team = null) => ({ kind, winners, team });
  assert.equal(verdictText(finished()), "You win!");
  assert.equal(verdictText(finished({ you: null })), "Ann wins!");
  assert.equal(verdictText(finished({ verdict: saying("member", [1]) })), "Bob wins!");
  assert.equal(verdictText(finished({ verdict: saying("tie", [0, 1]) })), "A tie!");
  assert.equal(verdictText(finished({ verdict: saying("team", [0, 1], 0) })), "Team A wins!");
  const over = finished({ series_verdict: saying("member", [1]) });
  assert.deepEqual(
    [verdictText(over), verdictText(over, false)],
    ["Bob wins the series!", "You win!"],
  );
});

test("a duel's reason is told from the player's side", () => {
  const reason = (you) => reasonText(finished({ you }, { decided_by: "sent" }));
  assert.deepEqual([reason(0), reason(1)], ["You sent more rows.", "It sent more rows."]);
});

test("what comes next is a sentence, with teams only where they count", () => {
  assert.equal(nextText(finished({ teams: true })), "Next: Tetris Versus, in two teams.");
  assert.equal(nextText(finished({ teams: true, next_mode: "dash" })), "Next: Tetris Dash.");
  const series = { rounds: 5, played: 2, over: false };
  assert.equal(nextText(finished({ series })), "Next, round 3 of 5: Tetris Versus.");
});

test("the podium keeps everyone who shares a step", () => {
  const steps = (...places) => podiumSteps(places.map((place) => ({ place }))).map((s) => s.length);
  assert.deepEqual(steps(1, 2, 3, 3, 5), [1, 1, 2]);
  assert.deepEqual(steps(1, 1, 3, 4), [2, 1]);
});
