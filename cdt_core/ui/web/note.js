// The chart note, whose middle part the clinician can edit. Hidden fields hold the edit for the form's messages.

/** @typedef {{opening: string, account: string, closing: string, digest: string, updated: string, whole: string}} Note */

/**
 * @param {HTMLFormElement} form
 * @param {Note} note
 * @returns {() => boolean} Whether the edit is outdated.
 */
function showNote(form, note) {
  const find = (selector) => form.querySelector(selector);
  const [box, text, startedFrom, writtenFor] = ["#account", "#note_text", "#note_from", "#note_for"].map(find);
  const isOutdated = () => Boolean(text.value) && writtenFor.value !== note.digest;

  function show() {
    find("[data-part=outdated]").hidden = !isOutdated();
    find("[data-action=reset-note]").hidden = !text.value;
    if (isOutdated()) find("[data-part=note]").open = true;
  }

  function set(edited) {
    [text.value, startedFrom.value, writtenFor.value] = [edited === note.account ? "" : edited, note.account, note.digest];
    box.value = edited || note.account;
    text.dispatchEvent(new Event("input", { bubbles: true }));
    show();
  }

  for (const part of ["opening", "updated", "closing"]) find(`[data-part=${part}]`).textContent = note[part];
  // A box that was emptied to write in afresh is not filled under the cursor.
  if (box.value || !box.matches(":focus")) {
    const shown = text.value || note.account;
    if (box.value.trim() !== shown.trim()) box.value = shown;
  }
  box.oninput = () => {
    if (!text.value) [startedFrom.value, writtenFor.value] = [note.account, note.digest];
    text.value = box.value.trim() === note.account ? "" : box.value.trim();
    show();
  };
  box.onblur = () => (box.value ||= note.account);
  find("[data-action=update-note]").onclick = () => set(note.updated);
  find("[data-action=reset-note]").onclick = () => set("");
  show();
  return isOutdated;
}
