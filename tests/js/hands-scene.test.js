import "./catalog.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { Scene, sceneBefore } from "../../frontend/static/js/boards/hands/scene.js";

const STOCK = { at: "stock" };
const PILE = { at: "discard" };
const hand = (seat) => ({ at: "hand", seat });
const front = (seat) => ({ at: "table", seat });
const event = (kind, from, to, card) => ({ kind, from, to, card });

/** Returns a state of Fuji Flush, as seat 0 sees it. */
function fuji(changes = {}) {
  const hands = [
    [2, 2, 9],
    ["?", "?"],
  ];
  return { seat: 0, view: { hands, table: [null, 7], stock: 60, discards: 3, ...changes } };
}

/** Returns a state of Svälta räv, as seat 0 sees it. */
function svalta() {
  return { seat: 0, view: { hands: [["AC"], ["?", "?", "?"]], fox: "JH", stock: 30 } };
}

const facesOf = (scene) => scene.hands.map((cards) => cards.map(({ face }) => face));

test("only your own hand has faces, even when the view shows all", () => {
  const state = fuji({ hands: [[2, 9], [4]] });
  assert.deepEqual(facesOf(sceneBefore(state, [])), [[2, 9], [null]]);
  assert.deepEqual(facesOf(sceneBefore({ ...state, seat: null }, [])), [[null, null], [null]]);
});

test("a card that stays in the hand stays the same object, so that it keeps the focus", () => {
  const scene = new Scene();
  scene.syncTo(fuji());
  const before = scene.hands[0];
  scene.syncTo(fuji({ hands: [[2, 2, 5, 9], []] }));
  assert.deepEqual(
    scene.hands[0].map((card) => before.indexOf(card)),
    [0, 1, -1, 2],
  );
});

test("the fox of Svälta räv is the top of the pile", () => {
  const { top, pile, table } = sceneBefore(svalta(), []);
  assert.deepEqual([top, pile, table], ["JH", 1, [null, null]]);
});

test("rewinding another seat's play returns its card to the hand, face down", () => {
  const scene = sceneBefore(fuji(), [event("play", hand(1), front(1), 7)]);
  assert.deepEqual(scene.table, [null, null]);
  assert.deepEqual(facesOf(scene)[1], [null, null, null]);
});

test("rewinding a flush restores the card in front, the pile and the stock", () => {
  const events = [event("flush", front(0), PILE, 5), event("draw", STOCK, hand(0))];
  const { table, pile, stock } = sceneBefore(fuji(), events);
  assert.deepEqual([table, pile, stock], [[5, 7], 2, 61]);
});

test("rewinding a draw shortens another seat's hand, but never yours", () => {
  const events = [event("draw", STOCK, hand(0)), event("draw", STOCK, hand(1))];
  assert.deepEqual(facesOf(sceneBefore(fuji(), events)), [[2, 2, 9], [null]]);
});

test("events are undone from the last to the first", () => {
  const events = [event("push", front(1), PILE, 11), event("play", hand(1), front(1), 7)];
  assert.deepEqual(sceneBefore(fuji(), events).table, [null, 11]);
});

test("rewinding a refill turns the stock back into the pile", () => {
  const events = [event("refill", PILE, STOCK), event("draw", STOCK, hand(1))];
  const { pile, stock } = sceneBefore(fuji({ stock: 20, discards: 0 }), events);
  assert.deepEqual([pile, stock], [21, 0]);
});

test("rewinding a play on the fox leaves a pile whose top is unknown", () => {
  const { top, pile } = sceneBefore(svalta(), [event("play", hand(1), PILE, "JH")]);
  assert.deepEqual([top, pile], [null, 1]);
});

test("rewinding past a deal gathers every card into the stock", () => {
  const scene = sceneBefore(svalta(), [event("draw", STOCK, hand(1)), event("deal")]);
  assert.deepEqual([facesOf(scene), scene.top, scene.pile, scene.stock], [[[], []], null, 0, 35]);
});
