import assert from "node:assert/strict";
import { createHash, createHmac } from "node:crypto";
import { test } from "node:test";
import { fromHex, hmac, sha256, toHex } from "../../frontend/static/js/seal/sha256.js";

const bytes = (length) => Uint8Array.from({ length }, (_, index) => index * 151 + length);

test("sha256 agrees with node:crypto at every length across three blocks", () => {
  for (let length = 0; length <= 200; length += 1) {
    const expected = createHash("sha256").update(bytes(length)).digest("hex");
    assert.equal(toHex(sha256(bytes(length))), expected, `${length} bytes`);
  }
});

test("hmac agrees with node:crypto for keys of up to a block, and encodes text as UTF-8", () => {
  for (const key of [0, 1, 32, 64].map(bytes)) {
    for (const text of ["", "aa,,bb", "shuffle 12/3", "räv".repeat(50)]) {
      assert.equal(toHex(hmac(key, text)), createHmac("sha256", key).update(text).digest("hex"));
    }
  }
});

test("hex is in lower case, and keeps leading zeros", () => {
  assert.equal(toHex(Uint8Array.of(0, 10, 255)), "000aff");
  assert.deepEqual(fromHex("000aff"), Uint8Array.of(0, 10, 255));
});
