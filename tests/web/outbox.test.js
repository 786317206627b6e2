import assert from "node:assert/strict";
import { test } from "node:test";

import { load } from "./scripts.js";

const { Outbox } = load(["outbox"], ["Outbox"]);

class TabStorage extends Map {
  getItem = (key) => this.get(key) ?? null;
  setItem = (key, value) => this.set(key, value);
  removeItem = (key) => this.delete(key);
}

const strokes = (pad, more = {}) => ({ kind: "strokes", to: "A", pad, ...more });
const numbers = (outbox) => outbox.messages.map((message) => message.number);

function opened() {
  const storage = new TabStorage();
  return { storage, outbox: new Outbox(storage, "first"), reloaded: () => new Outbox(storage, "second") };
}

test("a draft gives way to the next for the same sheet, under a new number", () => {
  const { outbox } = opened();
  outbox.add(strokes("clock"), true);
  outbox.add(strokes("clock", { done: true }), false);
  assert.deepEqual(outbox.messages, [strokes("clock", { done: true, draft: false, number: 2 })]);
});

test("nothing replaces a Done, or a draft for another sheet or patient", () => {
  const { outbox } = opened();
  outbox.add(strokes("clock", { done: true }), false);
  outbox.add(strokes("clock"), true);
  outbox.add(strokes("copy"), true);
  outbox.add(strokes("copy", { to: "B" }), true);
  assert.deepEqual(numbers(outbox), [1, 2, 3, 4]);
});

test("a message stays as it was when it was sent", () => {
  const { outbox } = opened();
  const lines = ["one"];
  outbox.add(strokes("clock", { lines }), false);
  lines.push("two");
  assert.deepEqual(outbox.messages[0].lines, ["one"]);
});

test("only what was acknowledged for this run of numbers leaves", () => {
  const { outbox } = opened();
  ["clock", "copy"].forEach((pad) => outbox.add(strokes(pad), false));
  outbox.acknowledge(["an earlier page", 9]);
  assert.deepEqual(numbers(outbox), [1, 2]);
  outbox.acknowledge(["first", 1]);
  assert.deepEqual(numbers(outbox), [2]);
});

test("strokes outlast reloads in order and with their numbers, and no number is used twice", () => {
  const { outbox, reloaded } = opened();
  ["clock", "copy"].forEach((pad) => outbox.add(strokes(pad), false));
  outbox.add({ kind: "reconnected" }, false);
  reloaded();
  const after = reloaded();
  assert.deepEqual([after.pageLoad, after.messages], ["first", outbox.messages.slice(0, 2)]);
  after.add({ kind: "reconnected" }, false);
  assert.deepEqual(numbers(after), [1, 2, 4]);
});

test("what was typed is never stored", () => {
  const { outbox, storage } = opened();
  outbox.add(strokes("clock"), false);
  outbox.add({ kind: "details", reference: "Mrs Example" }, true);
  assert.deepEqual([...storage.values()].map((kept) => kept.includes("Mrs Example")), [false]);
});

test("acknowledged strokes leave the storage", () => {
  const { outbox, storage, reloaded } = opened();
  outbox.add(strokes("clock"), true);
  outbox.acknowledge(["first", 1]);
  assert.deepEqual([storage.size, reloaded().pageLoad], [0, "second"]);
});

test("a duplicate gives up its original's strokes", () => {
  const { outbox, storage, reloaded } = opened();
  outbox.add(strokes("clock"), true);
  const duplicate = reloaded();
  duplicate.disownStrokes();
  assert.deepEqual([storage.size, duplicate.messages], [0, []]);
});

test("strokes that do not fit in the storage are still sent", (context) => {
  const warn = context.mock.method(console, "warn", () => {});
  const { outbox, storage } = opened();
  outbox.add(strokes("clock"), false);
  storage.setItem = () => assert.fail("full");
  outbox.add(strokes("copy"), true);
  assert.deepEqual([numbers(outbox), storage.size, warn.mock.callCount()], [[1, 2], 0, 1]);
});
