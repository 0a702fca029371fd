import "./catalog.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { faceOf, groupSimultaneous, Scene } from "../../frontend/static/js/boards/fox/scene.js";
import { event, foxView, slot } from "./fox.js";

const STOCK = { at: "stock" };
const DISCARD = { at: "discard" };
const DRAWN = { at: "drawn", seat: 0 };
const HIDDEN = ["?", "?", "?", "?"];

function sceneOf(changes) {
  const scene = new Scene();
  scene.syncTo(foxView(changes));
  return scene;
}

/** Returns the face at each key: null for a back, and undefined for no card. */
const facesAt = (scene, ...keys) => keys.map((key) => scene.cards.get(key)?.face);

test("a scene has the faces that the view shows, backs for the rest, and no card in a gap", () => {
  const scene = sceneOf({ hands: [[0, "?", null, 12], HIDDEN], drawn: 5 });
  assert.deepEqual(
    facesAt(scene, "slot:0:0", "slot:0:1", "slot:0:2", "slot:0:3", "drawn:0", "discard"),
    [0, null, undefined, 12, 5, 7],
  );
  assert.deepEqual([scene.stock, scene.discards], [40, 1]);
});

test("a seat has at least four slots, and a card beyond them is a penalty card", () => {
  const scene = sceneOf({ hands: [[], [...HIDDEN, "?"]] });
  assert.deepEqual(scene.sizes, [4, 5]);
  assert.equal(scene.cards.get("slot:1:3").penalty, false);
  assert.equal(scene.cards.get("slot:1:4").penalty, true);
});

test("a held face follows its card, and outlasts the view that showed it", () => {
  const scene = sceneOf({ hands: [[9, "?", "?", "?"], HIDDEN] });
  scene.cards.get("slot:0:0").held = { face: 9, untilTapped: false };
  const [peeked, other] = [scene.lift("slot:0:0"), scene.lift("slot:1:2")];
  scene.land("slot:1:2", peeked);
  scene.land("slot:0:0", other);
  scene.syncTo(foxView());
  assert.equal(faceOf(scene.cards.get("slot:1:2")), 9);
  assert.equal(faceOf(scene.cards.get("slot:0:0")), null);
});

test("the end of the round releases a held face", () => {
  const scene = sceneOf();
  scene.cards.get("slot:0:0").held = { face: 9, untilTapped: true };
  scene.syncTo(foxView({ phase: "over", hands: [[9, 1, 2, 3], HIDDEN] }));
  assert.deepEqual(scene.cards.get("slot:0:0"), { face: 9, held: undefined, penalty: false });
});

test("a discarded card keeps only its face", () => {
  const scene = sceneOf();
  scene.land("discard", { face: 4, penalty: true, held: { face: 4, untilTapped: true } });
  assert.deepEqual([scene.cards.get("discard"), scene.discards], [{ face: 4 }, 2]);
});

test("rewinding a draw puts the card back on the stock", () => {
  const scene = sceneOf({ drawn: 5 });
  scene.rewind([event("draw", STOCK, DRAWN)]);
  assert.deepEqual([facesAt(scene, "drawn:0"), scene.stock], [[undefined], 41]);
});

test("rewinding a hit returns the card face down, and the pile is no longer sour", () => {
  const scene = sceneOf({ hands: [HIDDEN, ["?", null, "?", "?"]], discards: 2, sour: true });
  scene.rewind([event("hit", slot(1, 1), DISCARD)]);
  assert.deepEqual(facesAt(scene, "slot:1:1", "discard"), [null, null]);
  assert.deepEqual([scene.discards, scene.sour], [1, false]);
});

test("rewinding a swap leaves a card in both slots, and shows neither", () => {
  const scene = sceneOf({ hands: [[3, "?", "?", "?"], HIDDEN] });
  scene.rewind([event("swap", slot(0, 0), slot(1, 0)), event("swap", slot(1, 0), slot(0, 0))]);
  assert.deepEqual(facesAt(scene, "slot:0:0", "slot:1:0"), [null, null]);
});

test("rewinding no events leaves a sour pile sour", () => {
  const scene = sceneOf({ sour: true });
  scene.rewind([]);
  assert.equal(scene.sour, true);
});

test("hiding the faces spares only the discard", () => {
  const scene = sceneOf({ hands: [[3, "?", "?", "?"], HIDDEN], drawn: 5 });
  scene.hideFaces();
  assert.deepEqual(facesAt(scene, "slot:0:0", "drawn:0", "discard"), [null, null, 7]);
});

test("clearing leaves four empty slots for each seat", () => {
  const scene = sceneOf({ hands: [HIDDEN, [...HIDDEN, "?"]], sour: true });
  scene.marks.set("slot:1:4", "plus");
  scene.clear();
  assert.deepEqual(scene.sizes, [4, 4]);
  assert.deepEqual([scene.cards.size, scene.marks.size, scene.discards], [0, 0, 0]);
  assert.equal(scene.sour, false);
});

test("only two cards that change places move at once", () => {
  const groups = (...kinds) =>
    groupSimultaneous(kinds.map((kind) => ({ kind }))).map((group) =>
      group.map(({ kind }) => kind).join("+"),
    );
  assert.deepEqual(groups("swap", "swap"), ["swap+swap"]);
  assert.deepEqual(groups("take", "discard", "stalled"), ["take+discard", "stalled"]);
  assert.deepEqual(groups("miss", "refill", "penalty"), ["miss", "refill", "penalty"]);
});
