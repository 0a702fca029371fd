import "./catalog.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { nextTap, offersOf, seenSeq } from "../../frontend/static/js/boards/fox/offers.js";
import { Scene } from "../../frontend/static/js/boards/fox/scene.js";
import { foxView } from "./fox.js";

const SLOTS = [0, 1, 2, 3];
const OWN = SLOTS.map((slot) => `slot:0:${slot}`);
const OTHERS = SLOTS.map((slot) => `slot:1:${slot}`);
const TABLE = { you: 0, status: "playing", paused: false, result: null };

const DRAW = { seat: 0, type: "draw" };
const CALL = { seat: 0, type: "fox" };
const SKIP = { seat: 0, type: "skip" };
const take = (slot) => ({ seat: 0, type: "take", slot });
const swap = (slot, other_slot) => ({
  seat: 0,
  type: "swap",
  owner: 0,
  slot,
  other_owner: 1,
  other_slot,
});
const throwIn = (owner, slot) => ({ seat: 0, type: "throw", owner, slot, target: 1 });

const TURN = [DRAW, ...SLOTS.map(take), CALL];
const SWAPPING = {
  view: { phase: "swap" },
  legal: [...SLOTS.flatMap((own) => SLOTS.map((other) => swap(own, other))), SKIP],
};
const THROWING = { kind: "throw", target: 1 };

/** Returns seat 0's offers. The screen has caught up, unless `model` or `arrange` says otherwise. */
function offer({ view, legal = TURN, intent = null, model, arrange } = {}) {
  const latest = { seat: 0, seq: 10, view: foxView(view), legal };
  const scene = new Scene();
  scene.syncTo(latest.view);
  arrange?.(scene);
  const settled = { table: TABLE, link: "open", latest, shown: latest, coming: [], pending: [] };
  return offersOf({ ...settled, ...model }, scene, intent);
}

const lit = ({ spots }) => [...spots.keys()].sort();
const step = (seq, seat, type, missed = false) => ({ seq, move: { seat, type }, missed });

test("a turn offers the two piles and the call, and no card in a slot", () => {
  const offers = offer();
  assert.equal(offers.mode, "turn");
  assert.deepEqual(lit(offers), ["discard", "stock"]);
  assert.deepEqual(offers.spots.get("stock"), { kind: "draw", label: "Draw", move: DRAW });
  assert.deepEqual(offers.call, CALL);
});

test("taking the discard takes two taps: the pile, then a card of your own", () => {
  const first = offer().spots.get("discard");
  assert.deepEqual(first, { kind: "take", label: "Take", intent: { kind: "take" } });
  const offers = offer({ intent: first.intent });
  assert.deepEqual(
    OWN.map((key) => offers.spots.get(key).move),
    SLOTS.map(take),
  );
  assert.equal(offers.chosen, "discard");
});

test("a half-made move is cancelled by the middle button or by the chosen card", () => {
  const offers = offer({ intent: { kind: "take" } });
  assert.deepEqual(offers.button, { kind: "cancel", label: "Cancel" });
  assert.deepEqual(offers.spots.get("discard"), offers.button);
});

test("an intent is dropped once its move is no longer legal", () => {
  const offers = offer({ legal: [DRAW, CALL], intent: { kind: "take" } });
  assert.deepEqual([offers.intent, offers.mode, lit(offers)], [null, "turn", ["stock"]]);
});

test("a swap's second tap is offered only on cards that pair with the first", () => {
  const { intent } = offer(SWAPPING).spots.get("slot:0:2");
  const offers = offer({ ...SWAPPING, intent });
  assert.deepEqual(lit(offers), ["slot:0:2", ...OTHERS]);
  assert.deepEqual(offers.spots.get("slot:1:3").move, swap(2, 3));
});

test("a move that touches no card goes on the middle button", () => {
  assert.deepEqual(offer(SWAPPING).button, { kind: "skip", label: "Skip", move: SKIP });
});

test("a tap on a card is a throw only after the Throw in button", () => {
  const drawn = { view: { phase: "drawn" }, legal: [{ seat: 0, type: "replace", slot: 1 }] };
  assert.equal(offer(drawn).spots.get("slot:0:1").move.type, "replace");
  const offers = offer({ ...drawn, intent: THROWING });
  assert.deepEqual(lit(offers), [...OWN, ...OTHERS]);
  assert.deepEqual(offers.spots.get("slot:0:1").move, throwIn(0, 1));
});

test("a new target calls a throw off", () => {
  const offers = offer({ view: { target: 2 }, intent: THROWING });
  assert.deepEqual([offers.intent, lit(offers)], [null, ["discard", "stock"]]);
});

for (const [when, setup] of Object.entries({
  "at a sour pile": { view: { sour: true } },
  "by a seat that has had its throw": { view: { throwers: [1] } },
  "while your last throw is pending": { model: { pending: [throwIn(0, 0)] } },
})) {
  test(`nothing can be thrown ${when}`, () => {
    const { canThrow, drags, intent } = offer({ ...setup, intent: THROWING });
    assert.deepEqual([canThrow, drags.size, intent], [false, 0, null]);
  });
}

test("a slot cannot be thrown if it is empty, or its card has not landed on screen", () => {
  const hands = [
    [null, "?", "?", "?"],
    ["?", "?", "?", "?"],
  ];
  const arrange = (scene) => {
    scene.land("slot:0:0", { face: null });
    scene.lift("slot:0:1");
  };
  const { drags } = offer({ view: { hands }, arrange });
  assert.deepEqual([...drags.keys()], ["slot:0:2", "slot:0:3", ...OTHERS]);
});

test("dragging is off while cards are picked for a turn", () => {
  assert.deepEqual(offer().drags.get("slot:1:2"), throwIn(1, 2));
  assert.equal(offer({ intent: { kind: "take" } }).drags.size, 0);
  assert.equal(offer(SWAPPING).drags.size, 0);
});

for (const [when, model] of Object.entries({
  "without a connection": { link: "lost" },
  "while the match is paused": { table: { ...TABLE, paused: true } },
  "to a spectator": { table: { ...TABLE, you: null } },
})) {
  test(`nothing is offered ${when}`, () => {
    const offers = offer({ model });
    assert.deepEqual([lit(offers), offers.call, offers.canThrow], [[], null, false]);
  });
}

for (const [what, model] of Object.entries({
  "the previous turn is still on screen": { shown: { view: foxView({ turn: 1 }) } },
  "your own move is being animated": { coming: [step(10, 0, "throw")] },
  "a missed move is being animated": { coming: [step(10, 1, "throw", true)] },
  "your move is pending": { pending: [DRAW] },
})) {
  test(`a turn waits while ${what}, but a throw does not`, () => {
    const offers = offer({ model });
    assert.deepEqual([offers.mode, lit(offers), offers.canThrow], ["wait", [], true]);
  });
}

test("a turn does not wait for another seat's throw to be animated", () => {
  const offers = offer({ model: { coming: [step(10, 1, "throw")] } });
  assert.deepEqual(lit(offers), ["discard", "stock"]);
});

test("the places of a pending move are marked", () => {
  assert.deepEqual(offer({ model: { pending: [swap(1, 2)] } }).pending, ["slot:0:1", "slot:1:2"]);
});

test("a face that stays up until tapped can be turned down out of turn", () => {
  const arrange = (scene) => {
    scene.cards.get("slot:1:0").held = { face: 3, untilTapped: true };
  };
  const { spots } = offer({ legal: [], arrange });
  assert.deepEqual([...spots], [["slot:1:0", { kind: "hide", label: "Turn face down" }]]);
});

test("a move is sent with the seq on screen, but not one from before your own last move", () => {
  const seen = (...coming) => seenSeq({ coming, latest: { seat: 0, seq: 10 } });
  assert.equal(seen(), 10);
  assert.equal(seen(step(9, 1, "draw"), step(10, 1, "discard")), 8);
  assert.equal(seen(step(8, 1, "throw"), step(9, 0, "draw"), step(10, 1, "throw")), 9);
  assert.equal(seen(step(10, 0, "throw")), 9);
});

test("a suggested move of one tap points at its pile or button", () => {
  assert.equal(nextTap(DRAW, offer()), "stock");
  assert.equal(nextTap(CALL, offer()), "fox");
  assert.equal(nextTap(SKIP, offer(SWAPPING)), "step");
});

test("a suggested move of two taps points at one after the other", () => {
  const taps = (move, setup, intent) => [
    nextTap(move, offer(setup)),
    nextTap(move, offer({ ...setup, intent })),
  ];
  assert.deepEqual(taps(take(2), {}, { kind: "take" }), ["discard", "slot:0:2"]);
  assert.deepEqual(taps(throwIn(1, 3), {}, THROWING), ["throw", "slot:1:3"]);
  const begun = { kind: "swap", key: "slot:0:1" };
  assert.deepEqual(taps(swap(1, 2), SWAPPING, begun), ["slot:0:1", "slot:1:2"]);
});

test("a suggestion points at Cancel once another move has been begun", () => {
  assert.equal(nextTap(DRAW, offer({ intent: { kind: "take" } })), "step");
  const intent = { kind: "swap", key: "slot:0:3" };
  assert.equal(nextTap(swap(1, 2), offer({ ...SWAPPING, intent })), "step");
});
