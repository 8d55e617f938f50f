import assert from "node:assert/strict";
import { test } from "node:test";
import { afterPadCame, afterPadsWent, freeHalves } from "../../static/js/local/controllers.js";

const pad = (local, slot, id) => ({ local, controller: { slots: [slot], id } });
const slots = (places) => places.map(({ controller }) => controller.slots[0] ?? "missing");
const asleep = (...places) => afterPadsWent(places, () => true);

test("a pad that returns to another slot gets its own seat back", () => {
  const places = [pad(1, 0, "red"), pad(2, 1, "blue")];
  assert.deepEqual(slots(afterPadCame(places, 2, [undefined, "blue", "red"])), [2, 1]);
});

test("two pads that return in the other order do not swap seats", () => {
  const once = afterPadCame([pad(1, 0, "red"), pad(2, 1, "blue")], 0, ["blue"]);
  assert.deepEqual(slots(afterPadCame(once, 1, ["blue", "red"])), [1, 0]);
});

test("one more pad of the same make takes nobody's seat", () => {
  const places = [pad(1, 0, "red")];
  assert.deepEqual(slots(afterPadCame(places, 1, ["red", "red"])), [0]);
  assert.deepEqual(slots(afterPadCame(places, 0, ["blue"])), ["missing"]);
});

test("of two pads of one make, the only one that slept is known", () => {
  const places = afterPadsWent([pad(1, 0, "red"), pad(2, 1, "red")], (slot) => slot === 0);
  assert.deepEqual(slots(afterPadCame(places, 0, ["red", "red"])), [0, 1]);
});

test("nothing is guessed where a pad could be another's, or there are two of it", () => {
  const both = asleep(pad(1, 0, "red"), pad(2, 1, "red"));
  assert.deepEqual(slots(afterPadCame(both, 0, ["red"])), ["missing", "missing"]);
  assert.deepEqual(slots(afterPadCame(both.slice(1), 0, ["red", "red"])), ["missing"]);
  const twice = { local: 1, controller: { id: "red", slots: [0, 1], isListedTwice: true } };
  assert.deepEqual(slots(afterPadCame(asleep(twice), 0, ["red", "wrapper"])), ["missing"]);
});

test("the left half of the keyboard goes first", () => {
  assert.deepEqual(freeHalves([pad(1, 0, "red")]), ["left", "right"]);
  assert.deepEqual(freeHalves([{ local: 1, controller: { half: "left" } }]), ["right"]);
});
