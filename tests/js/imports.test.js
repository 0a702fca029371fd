/** Holds the one-way imports between the folders. Biome's rules do not see JSDoc's imports. */

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";

const ROOT = new URL("../../frontend/static/js/", import.meta.url);
const FOR_BOARDS = ["lib", "table/contracts.js", "table/state", "table/board-kit"];

/** What each part may import besides itself, lowest first. `boards` stands for any one game. */
const MAY_IMPORT = {
  lib: [],
  seal: ["lib"],
  moderation: ["lib"],
  chat: ["lib", "moderation"],
  lobby: ["lib"],
  tournaments: ["lib"],
  pad: ["lib"],
  "home-screen": ["lib"],
  worker: [],
  pages: ["lib", "seal", "chat"],
  "table/contracts.js": ["lib", "seal"],
  "table/state": ["lib", "table/contracts.js"],
  "table/board-kit": ["lib", "table/contracts.js", "table/state"],
  "boards/hands": FOR_BOARDS,
  boards: [...FOR_BOARDS, "boards/hands"],
  "table/shell": ["lib", "seal", "moderation", "table/contracts.js", "table/state"],
  "table/live": [...FOR_BOARDS, "chat"],
  "table/main.js": ["lib", "chat", "table/shell", "table/live"],
  lesson: [...FOR_BOARDS, "table/shell"],
  replay: [...FOR_BOARDS, "table/shell"],
  review: [...FOR_BOARDS, "table/shell"],
};

function filesUnder(folder) {
  return readdirSync(new URL(folder, ROOT), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesUnder(`${folder}${entry.name}/`) : [folder + entry.name],
  );
}

/** Returns the paths that a file imports: statically, dynamically or for their types. */
function importsOf(file) {
  const source = readFileSync(new URL(file, ROOT), "utf8");
  const matches = source.matchAll(/\b(?:from |import |import\()"(\.[^"]+)"/g);
  return [...matches].map(([, path]) => posix.join(posix.dirname(file), path));
}

const FILES = filesUnder("").filter((file) => file.endsWith(".js"));
const PARTS = Object.keys(MAY_IMPORT);
const partOf = (file) => PARTS.find((part) => file === part || file.startsWith(`${part}/`));

test("every file belongs to a listed part, and every part has files", () => {
  assert.deepEqual(new Set(FILES.map(partOf)), new Set(PARTS));
});

test("a part may import only parts that are listed before it, so there is no cycle", () => {
  const upward = PARTS.flatMap((part, index) =>
    MAY_IMPORT[part].filter((other) => !PARTS.slice(0, index).includes(other)),
  );
  assert.deepEqual(upward, []);
});

test("a file imports only from its own folder and from the parts allowed to it", () => {
  const imports = FILES.flatMap((file) => importsOf(file).map((target) => [file, target]));
  const forbidden = imports.filter(([file, target]) => {
    const isNeighbour =
      posix.dirname(file) === posix.dirname(target) && partOf(file) === partOf(target);
    return !isNeighbour && !MAY_IMPORT[partOf(file)]?.includes(partOf(target));
  });
  assert.ok(imports.length > FILES.length, "the imports were not found");
  assert.deepEqual(forbidden, []);
});
