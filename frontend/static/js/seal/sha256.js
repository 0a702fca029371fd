/** SHA-256 and its HMAC, from FIPS 180-4 and RFC 2104. Browsers withhold theirs on plain HTTP. */

const BLOCK = 64;

const PRIMES = Array.from({ length: 310 }, (_, index) => index + 2).filter(
  (number, _, all) => !all.some((other) => other < number && number % other === 0),
);
/** @param {number} root The first 32 bits of its fraction are the constant. */
const constant = (root) => ((root % 1) * 2 ** 32) | 0;
const INITIAL = PRIMES.slice(0, 8).map((prime) => constant(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => constant(Math.cbrt(prime)));

/** @type {(word: number, bits: number) => number} */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @param {ArrayLike<number>} message */
export function sha256(message) {
  const padded = new Uint8Array(Math.ceil((message.length + 9) / BLOCK) * BLOCK);
  const words = new DataView(padded.buffer);
  padded.set(message);
  padded[message.length] = 0x80;
  words.setBigUint64(padded.length - 8, BigInt(message.length * 8));
  let state = INITIAL;
  for (let start = 0; start < padded.length; start += BLOCK) {
    state = compress(state, new DataView(padded.buffer, start, BLOCK));
  }
  const digest = new DataView(new ArrayBuffer(32));
  for (const [index, word] of state.entries()) digest.setInt32(index * 4, word);
  return new Uint8Array(digest.buffer);
}

/**
 * @param {Uint8Array} key At most 64 bytes.
 * @param {string} text
 */
export function hmac(key, text) {
  /** @param {number} byte */
  const masked = (byte) => Array.from({ length: BLOCK }, (_, index) => (key[index] ?? 0) ^ byte);
  const inner = sha256([...masked(0x36), ...new TextEncoder().encode(text)]);
  return sha256([...masked(0x5c), ...inner]);
}

/** @param {Uint8Array} bytes */
export function toHex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} hex */
export function fromHex(hex) {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

/**
 * @param {number[]} state
 * @param {DataView} block
 */
function compress(state, block) {
  /** @type {number[]} */
  const schedule = [];
  /** @param {number} steps */
  const back = (steps) => schedule.at(-steps) ?? 0;
  let working = state;
  for (const [round, added] of ROUNDS.entries()) {
    const [x, y] = [back(15), back(2)];
    const spread =
      (rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3)) + (rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10));
    schedule.push(round < 16 ? block.getInt32(round * 4) : (back(16) + back(7) + spread) | 0);
    const [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0] = working;
    const choice = (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g));
    const majority = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    const sum = h + choice + added + back(1);
    working = [(sum + majority) | 0, a, b, c, (d + sum) | 0, e, f, g];
  }
  return state.map((word, index) => (word + (working[index] ?? 0)) | 0);
}
