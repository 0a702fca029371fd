import assert from "node:assert/strict";
import { test } from "node:test";
import "./catalog.js";
import { membersAt } from "../../frontend/static/js/pad/members.js";

window.addEventListener = () => {};
globalThis.document = Object.assign(new EventTarget(), {
  cookie: "",
  documentElement: { lang: "en" },
  querySelector: () => null,
});
const { Outbox } = await import("../../frontend/static/js/pad/outbox.js");

test("a name that several members have is not given to any of them", () => {
  const names = ["Bo", "BO", "Cia", "Cia (2)", "Åsa"];
  const club = { id: "c", members: names.map((name, index) => ({ name, member: index + 1 })) };
  const match = { names: ["bo", "Cia", "Cia (2)", "åsa", "Dan"] };
  assert.deepEqual(membersAt(match, club), [undefined, undefined, 4, 5, null]);
  const picks = { c: { 0: 2, 1: 3 } };
  assert.deepEqual(membersAt({ ...match, picks }, club), [2, 3, 4, 5, null]);
});

test("a request that hangs is given up, and holds up no other match", async (t) => {
  const timeUp = new AbortController();
  t.mock.method(AbortSignal, "timeout", () => timeUp.signal);
  t.mock.method(globalThis, "setInterval", () => 0);
  t.mock.method(globalThis, "fetch", (route, { signal }) =>
    route === "hangs"
      ? new Promise((_, reject) => signal.addEventListener("abort", reject))
      : Promise.resolve(Response.json({})),
  );
  const letter = (key) => ({
    match: { key, rounds: [], versions: [key], savedTo: { route: key } },
  });
  const store = {
    pad: { outbox: { hangs: letter("hangs"), answers: letter("answers") } },
    update: (change) => Object.assign(store.pad, change),
  };
  const sending = new Outbox(store).send();
  timeUp.abort();
  await sending;
  assert.deepEqual(Object.keys(store.pad.outbox), ["hangs"]);
});
