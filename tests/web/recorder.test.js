import assert from "node:assert/strict";
import { test } from "node:test";

import { load } from "./scripts.js";

const { newRecording, finishContact, finishAllContacts, forTheServer, currentSheet, RECORDING_EDITS } = load(
  ["sheets", "contacts", "recording"],
  ["newRecording", "finishContact", "finishAllContacts", "forTheServer", "currentSheet", "RECORDING_EDITS"],
);
const { undo, redo, clear } = RECORDING_EDITS;
const MONDAY = "2025-03-03";
const TUESDAY = "2025-03-04";

function land(recording, device, points) {
  const contact = { device, order: recording.contacts.length, points };
  recording.contacts.push(contact);
  return contact;
}

const across = (y, startMs = y) => [0, 1, 2].map((step) => [100 * step, y, startMs + 10 * step, 0.5]);
const heights = (recording) => recording.strokes.map((stroke) => stroke.points[0][1]);

function drawn(...ys) {
  const recording = newRecording("A");
  ys.forEach((y) => finishContact(recording, land(recording, "mouse", across(y)), MONDAY));
  return recording;
}

test("Redo takes back Clear and Undo in turn", () => {
  const recording = drawn(100, 200, 300);
  const seen = [undo, clear, redo, redo].map((edit) => (edit(recording), heights(recording)));
  assert.deepEqual(seen, [[100, 200], [], [100, 200], [100, 200, 300]]);
});

test("removed strokes are counted once, before and after a new stroke and a reload", () => {
  const recording = drawn(100, 200);
  clear(recording);
  assert.equal(forTheServer(recording, MONDAY).discarded, 2);
  finishContact(recording, land(recording, "mouse", across(300)), MONDAY);
  assert.deepEqual(recording.undone, []);
  const reloaded = newRecording("A", forTheServer(recording, MONDAY));
  assert.deepEqual([heights(reloaded), forTheServer(reloaded, MONDAY).discarded], [[300], 2]);
});

test("a stroke never begins before the last one ended", () => {
  const recording = drawn(100);
  finishContact(recording, land(recording, "pen", across(200, 105)), MONDAY);
  assert.deepEqual(recording.strokes[1].points.map((point) => point[2]), [120, 120, 125]);
});

test("a drawing has the day of its last ink, and a resting hand is no ink", () => {
  const recording = drawn(100);
  finishContact(recording, land(recording, "touch", [[5, 5, 0, 0], [5, 5, 5000, 0]]), TUESDAY);
  assert.deepEqual([heights(recording), forTheServer(recording, TUESDAY).day], [[100], MONDAY]);
});

test("a line that is under way when the sheet goes is kept, without the hand beside it", () => {
  const recording = drawn();
  land(recording, "touch", [[500, 500, 0, 0]]);
  land(recording, "pen", across(100));
  assert.equal(finishAllContacts(recording, MONDAY), true);
  assert.deepEqual([heights(recording), recording.contacts], [[100], []]);
  assert.equal(finishAllContacts(recording, MONDAY), false);
});

const PAD = { id: "A", sheets: [{ name: "clock" }, { name: "copy" }] };
const done = (recording) => ({ ...recording, done: true });

test("Done turns from the command to the copy, and then to none", () => {
  assert.equal(currentSheet(PAD, { clock: drawn(100) }).name, "clock");
  assert.equal(currentSheet(PAD, { clock: done(drawn(100)) }).name, "copy");
  assert.equal(currentSheet(PAD, { clock: done(drawn(100)), copy: done(drawn(100)) }), null);
});

test("no copy follows a blank command", () => {
  assert.equal(currentSheet(PAD, { clock: done(drawn()) }), null);
});

test("another patient's Done turns nothing", () => {
  assert.equal(currentSheet({ ...PAD, id: "B" }, { clock: done(drawn(100)) }).name, "clock");
});
