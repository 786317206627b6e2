// A pad is given all its sheets at once, the command and then any copy, so that it can turn to the next with no server.

/**
 * The sheet to draw on now, or null if there is none. No copy follows a sheet that was left blank.
 * This only foresees what pad.py will decide when it hears of it.
 * @template {{name: string}} Sheet
 * @param {{id: string, sheets: Sheet[]}} pad
 * @param {Record<string, Recording>} recordings
 * @returns {Sheet | null}
 */
function currentSheet({ id, sheets }, recordings) {
  for (const sheet of sheets) {
    const recording = recordings[sheet.name];
    if (recording?.id !== id || !recording.done) return sheet;
    if (!recording.strokes.length) break;
  }
  return null;
}
