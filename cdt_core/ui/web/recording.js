// What has been drawn on one sheet of the pad, and each way in which that changes. Nothing here touches the page.
// contacts.js says what is ink.

/**
 * @param {string} id That of the patient's clock.
 * @param {Partial<Recording>} [stored] What the server holds of it.
 * @returns {Recording}
 */
function newRecording(id, stored) {
  return { id, strokes: [], discarded: 0, ...stored, undone: [], contacts: [], active: null, done: false };
}

/**
 * @param {Recording} recording
 * @param {string} device
 * @param {Point[]} points
 */
function fileStroke(recording, device, points) {
  if (!points.length) return;
  // Strokes that overlap in time would be taken for two drawings in one file.
  const notBefore = recording.strokes.at(-1)?.points.at(-1)[2] ?? 0;
  recording.strokes.push({ device, points: points.map(([x, y, ms, pressure]) => [x, y, Math.max(ms, notBefore), pressure]) });
  recording.discarded += recording.undone.splice(0).flat().length;
}

/**
 * Files a contact's ink. The touches that it outdrew are finished with it, and leave no more ink until they lift.
 * @param {Recording} recording
 * @param {Contact} contact
 * @param {string} today
 */
function finishContact(recording, contact, today) {
  const { contacts, strokes } = recording;
  const countBefore = strokes.length;
  const finished = [...contacts.filter((other) => other !== contact && outdraws(contact, other)), contact];
  finished.forEach((one) => fileStroke(recording, one.device, inkOf(one, contacts, strokes.at(-1))));
  recording.contacts = contacts.filter((one) => !finished.includes(one));
  if (strokes.length > countBefore) recording.day = today;
}

/**
 * For a sheet that goes mid-stroke, so that the stroke's end will never be heard.
 * @param {Recording} recording
 * @param {string} today
 * @returns {boolean} Whether that left any ink.
 */
function finishAllContacts(recording, today) {
  const countBefore = recording.strokes.length;
  while (recording.contacts.length) finishContact(recording, leader(recording.contacts) ?? recording.contacts[0], today);
  recording.active = null;
  return recording.strokes.length > countBefore;
}

/** @type {Record<string, (recording: Recording) => unknown>} */
const RECORDING_EDITS = {
  undo: ({ strokes, undone }) => undone.push(strokes.splice(-1)),
  redo: ({ strokes, undone }) => strokes.push(...undone.pop()),
  clear: ({ strokes, undone }) => undone.push(strokes.splice(0)),
};

/**
 * What the server is told. It is the whole drawing each time, so a later message makes an earlier one needless.
 * @param {Recording} recording
 * @param {string} today
 */
function forTheServer({ strokes, circleRadius, day, discarded, undone }, today) {
  return { strokes, circleRadius, day: day ?? today, discarded: discarded + undone.flat().length };
}
