// The details, the signature and the downloads. Each message carries every field as it stands on the screen.

const shownBefore = new WeakMap();
const judgementOf = ({ rulesScore, override, signed }) => JSON.stringify([rulesScore, override, signed]);

/**
 * @typedef {object} FilingData What filing.py sends.
 * @property {string} id
 * @property {string} case
 * @property {number} revision
 * @property {string} time
 * @property {Record<string, string | boolean>} fields
 * @property {boolean} paired
 * @property {boolean} asksForDate
 * @property {number} rulesScore
 * @property {{score: number, reason: string} | null} override
 * @property {boolean} signed
 * @property {string} rater
 * @property {string} scoreLabel
 * @property {Record<string, string>} scores
 * @property {Record<string, string>} scales
 * @property {Record<string, string>} languages
 * @property {Record<string, string>} records
 * @property {string} mainRecord
 * @property {Note} note
 * @property {string} noteRequest
 * @property {string} warning
 */

/** @param {Mount<FilingData>} mount */
export default function ({ data, parentElement }) {
  const form = parentElement.querySelector("form");
  const find = (selector) => form.querySelector(selector);
  const [score, reason, alert, sign] = ["#score", "#reason", "[role=alert]", "[data-action=sign]"].map(find);
  const [date, dateUnknown, today] = ["#date", "#date_unknown", "[data-action=today]"].map(find);
  const names = Object.keys(data.fields);
  const [copyNote, wholeNote] = ["[data-action=copy-note]", "#whole_note"].map(find);
  const propertyOf = (name) => (find(`#${name}`).type === "checkbox" ? "checked" : "value");
  const overriding = () => Number(score.value) !== data.rulesScore;

  function complain(input, words) {
    alert.textContent = words;
    alert.hidden = false;
    input.focus();
  }

  function send(kind, more = {}) {
    const fields = Object.fromEntries(names.map((name) => [name, find(`#${name}`)[propertyOf(name)]]));
    const draft = kind === "details";
    if (!date.validity.valid) {
      if (!draft) return complain(date, "The date is not complete.");
      fields.date = data.fields.date;
    }
    if (!draft && data.asksForDate && !date.value && !dateUnknown.checked) {
      return complain(date, "First give the date of the test, or press Today, or tick Not known.");
    }
    if (!draft && noteIsOutdated()) {
      return complain(find("[data-action=update-note]"), "The note that you edited is out of date. Check its new text.");
    }
    if (!draft && window.cdt.faultBeingAdded === data.case) return complain(sign, "You have begun to add a fault. Add it, or cancel.");
    const chosen = overriding() ? { score: Number(score.value), reason: reason.value } : null;
    // A box drops a line break from a stored reason, which would then look like a change to what was signed.
    const override = data.signed ? data.override : chosen;
    const shown = { to: data.id, case: data.case, revision: data.revision, time: data.time };
    window.cdt.send({ kind, ...shown, fields, override, ...more }, draft);
  }

  function showSigning() {
    find("[data-part=no-date]").hidden = !data.asksForDate || Boolean(date.value);
    find("[data-part=reason]").hidden = !overriding();
    // The one that is next is the one that stands out.
    sign.classList.toggle("primary", !data.signed);
    find("[data-action=main]").classList.toggle("primary", data.signed);
    sign.textContent = data.signed ? "Signed; any change undoes it" : overriding() ? "Override the score" : "Confirm the score";
    // The verdict names who signed, who need not be whoever is at the screen now.
    sign.disabled = score.disabled = reason.disabled = find("#signer").parentElement.hidden = data.signed;
  }

  function askForRecord(kind, more) {
    alert.hidden = true;
    send(kind, more);
  }

  // The clipboard's own interface needs HTTPS, which a ward's server may lack.
  function copyTheNote() {
    wholeNote.focus({ preventScroll: true });
    wholeNote.select();
    if (!document.execCommand("copy")) return complain(copyNote, "The browser would not copy it. Download the chart note, under Other records.");
    copyNote.textContent = "Copied";
    copyNote.focus({ preventScroll: true });
  }

  const before = shownBefore.get(form);
  shownBefore.set(form, data);
  if (!before) {
    find("[for=score]").textContent = data.scoreLabel;
    score.append(...Object.entries(data.scores).map(([value, words]) => new Option(words, value)));
    for (const [suffix, title] of Object.entries(data.records)) {
      const isMain = suffix === data.mainRecord;
      const button = isMain ? find("[data-action=main]") : find("[data-part=other-records] .row").appendChild(document.createElement("button"));
      Object.assign(button, { type: "button", value: suffix, textContent: title });
    }
    find("#language").append(...Object.entries(data.languages).map(([code, name]) => new Option(name, code)));
    for (const [id, name] of Object.entries(data.scales)) {
      const label = find("[data-part=scales]").appendChild(document.createElement("label"));
      label.append(Object.assign(document.createElement("input"), { type: "checkbox", id }), name);
    }
  }
  find("#task").disabled = data.paired;
  Object.assign(find("[data-part=warning]"), { textContent: data.warning, hidden: !data.warning });
  if (wholeNote.value !== data.note.whole) [wholeNote.value, copyNote.textContent] = [data.note.whole, "Copy the note"];
  if (data.noteRequest === copyNote.dataset.request) (delete copyNote.dataset.request, copyTheNote());
  // What was typed and has yet to reach the server is newer than what the server shows.
  const unsent = window.cdt.outbox.findLast((message) => message.case === data.case && message.fields);
  for (const name of names) {
    const input = find(`#${name}`);
    if (!before || (!unsent && input !== parentElement.activeElement && input.validity.valid)) {
      input[propertyOf(name)] = (unsent ?? data).fields[name];
    }
  }
  if (!before || judgementOf(before) !== judgementOf(data)) {
    const { override } = unsent ?? data;
    score.value = override?.score ?? data.rulesScore;
    if (override && reason.value.trim() !== override.reason.trim()) reason.value = override.reason;
  }
  const noteIsOutdated = showNote(form, data.note);
  find("#rater").placeholder = data.rater || "whoever signs";
  showSigning();

  form.oninput = ({ target }) => {
    if ([date, dateUnknown, find("#note_text")].includes(target)) alert.hidden = true;
    showSigning();
    send("details");
  };
  today.onclick = () => {
    date.value = window.cdt.today();
    date.dispatchEvent(new Event("input", { bubbles: true }));
  };
  form.onsubmit = (event) => event.preventDefault();
  // Streamlit cannot see into this form, and would take a typed "r" for its own shortcut.
  form.onkeydown = form.onkeyup = (event) => event.stopPropagation();
  // The press must land even if the page moves before the button is let go.
  // A handler must not return false here: that would cancel the press, and no field could take the focus.
  form.onpointerdown = ({ target, pointerId }) => {
    if (target instanceof HTMLButtonElement) target.setPointerCapture(pointerId);
  };
  find("[data-part=records]").onclick = ({ target, detail: presses }) => {
    if (presses > 1) return; // the second half of a double click
    if (target === copyNote) askForRecord("copy_note", { request: (copyNote.dataset.request = String(Math.random())) });
    else if (target.matches("button[value]")) askForRecord("download", { suffix: target.value });
  };
  sign.onclick = () => {
    alert.hidden = true;
    if (overriding() && !reason.value.trim()) return complain(reason, "Give a reason for overriding the score.");
    if (!find("#signer").value.trim()) return complain(find("#signer"), "Give your name to sign.");
    send("sign");
  };
}
