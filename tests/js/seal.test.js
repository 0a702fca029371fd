import "./catalog.js";
import assert from "node:assert/strict";
import { createHash, createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { checkSeal } from "../../frontend/static/js/seal/check.js";

const kept = readFileSync(new URL("../stack/kept/0.1.0/expected.json.gz", import.meta.url));
const RECORDS = Object.values(JSON.parse(gunzipSync(kept)).meaning.records).filter(
  ({ shuffles }) => shuffles.length > 0,
);
const [RECORD] = RECORDS;

const broken = (reason) => ({ holds: false, text: `The seal is broken: ${reason}.` });
const WRONG_SECRET = broken("the secret is not the one that was promised");
const WRONG_CARDS = broken("the cards do not follow from the secret");
const LEFT_OUT = broken("your own random value has been left out");
const MADE_UP = broken("it has a random value that no player sent");

const check = (record, saved) => checkSeal(record, record.seal.hash, saved);
const withSeal = (record, changes) => ({ ...record, seal: { ...record.seal, ...changes } });

/** Deals RECORD again with the players' values, by docs/seal.md. The kept records have none. */
function sealedWith(values) {
  const mac = (key, text) => createHmac("sha256", key).update(text).digest();
  const key = mac(Buffer.from(RECORD.seal.secret, "hex"), values.join(","));
  function* stream(label) {
    for (let block = 0; ; block += 1) {
      const digest = mac(key, `${label}/${block}`);
      for (let start = 0; start < 32; start += 4) yield digest.readUInt32BE(start);
    }
  }
  const below = (bound, words) => {
    const word = words.next().value;
    return word < 2 ** 32 - (2 ** 32 % bound) ? word % bound : below(bound, words);
  };
  const cards = Array.from({ length: 52 }, (_, card) => card);
  const words = stream("shuffle 0");
  for (let last = cards.length - 1; last > 0; last -= 1) {
    const other = below(last + 1, words);
    [cards[last], cards[other]] = [cards[other], cards[last]];
  }
  const first_seat = below(RECORD.seats, stream("first seat"));
  return { ...withSeal(RECORD, { values }), first_seat, shuffles: [cards] };
}

test("the kept records cover every game", () => {
  assert.deepEqual(RECORDS.map(({ game }) => game).sort(), ["fox", "fuji_flush", "svalta_rav"]);
});

for (const record of RECORDS) {
  test(`an untouched record of ${record.game} holds, but proves nothing on its own`, () => {
    const text = "The record agrees with its seal. This browser did not see the match begin.";
    assert.deepEqual(check(record), { holds: true, text });
  });

  test(`two cards exchanged in any shuffle of ${record.game} break the seal`, () => {
    for (const number of record.shuffles.keys()) {
      const tampered = structuredClone(record);
      const cards = tampered.shuffles[number];
      const other = cards.findIndex((card) => card !== cards[0]);
      [cards[0], cards[other]] = [cards[other], cards[0]];
      assert.deepEqual(check(tampered), WRONG_CARDS, `shuffle ${number}`);
    }
  });
}

test("another first seat breaks the seal", () => {
  const first_seat = (RECORD.first_seat + 1) % RECORD.seats;
  assert.deepEqual(check({ ...RECORD, first_seat }), WRONG_CARDS);
});

test("a shuffle that is left out breaks the seal", () => {
  assert.deepEqual(check({ ...RECORD, shuffles: RECORD.shuffles.slice(1) }), WRONG_CARDS);
});

test("a value that is added after the deal breaks the seal", () => {
  assert.deepEqual(check(withSeal(RECORD, { values: ["aa", null, null, null] })), WRONG_CARDS);
});

test("another secret, or none, breaks the seal", () => {
  assert.deepEqual(check(withSeal(RECORD, { secret: "00".repeat(32) })), WRONG_SECRET);
  assert.deepEqual(checkSeal({ ...RECORD, seal: undefined }, RECORD.seal.hash), WRONG_SECRET);
});

test("the hash that the browser saved outranks the one in the record", () => {
  const hash = createHash("sha256").update("another secret").digest("hex");
  assert.deepEqual(check(RECORD, { hash }), WRONG_SECRET);
});

test("the shuffles are proven when the browser's own value is part of them", () => {
  const saved = { hash: RECORD.seal.hash, value: "aa", counted: true, bots: [1] };
  const text = "The seal holds: your own random value was part of every shuffle.";
  const record = sealedWith(["aa", null, "bb", null]);
  assert.deepEqual(check(record, saved), { holds: true, proven: true, text });
});

test("a missing value breaks the seal only if the table had counted it", () => {
  const saved = { hash: RECORD.seal.hash, value: "aa" };
  const text = "The seal holds, but no random value from this browser was part of the shuffles.";
  assert.deepEqual(check(RECORD, saved), { holds: true, text });
  assert.deepEqual(check(RECORD, { ...saved, counted: true }), LEFT_OUT);
});

test("a value at a house bot's seat breaks the seal, for a browser that saw the start", () => {
  const record = sealedWith(["aa", "bb", null, null]);
  const saved = { hash: RECORD.seal.hash, bots: [1] };
  assert.deepEqual(check(record, { ...saved, value: "aa" }), MADE_UP);
  assert.equal(check(record, saved).holds, true);
});

test("a value that is not hex, or one too many, breaks the seal", () => {
  assert.deepEqual(check(sealedWith(["aa,bb", null, null, null])), MADE_UP);
  assert.deepEqual(check(sealedWith([null, null, null, null, "aa"])), MADE_UP);
});
