// The patient view around the pad: the instruction, the hand-back screen and the clinician's way out.
// It goes from step to step with no server. patient.css lays the page out by the step that is named on <html>.

const LEAVE = "leave_patient_view";

/** @type {WeakMap<ShadowRoot, AbortController>} */
const mounted = new WeakMap();

/**
 * @typedef {{name: string, task: string, instruction: string}} PatientSheet
 * @param {Mount<{id: string, language: string, sheets: PatientSheet[], handBack: string}>} mount
 */
export default function ({ data, parentElement }) {
  mounted.get(parentElement)?.abort();
  const listeners = new AbortController();
  mounted.set(parentElement, listeners);
  /** @type {(selector: string) => HTMLInputElement} */
  const find = (selector) => parentElement.querySelector(selector);
  const transport = window.cdt;
  const corner = find("[data-action=clinician]");
  const leaveButton = find("[data-action=leave]");

  function show() {
    // Once the clinician has asked to leave, the pad goes, so that no stroke can come after the result.
    const isLeaving = transport.outbox.some((message) => message.kind === LEAVE);
    const sheet = currentSheet(data, transport.recordings);
    const isDrawing = sheet !== null && !isLeaving;
    const isClinician = find("input").checked;
    document.documentElement.dataset.cdtStep = isDrawing ? sheet.task : "hand_back";
    const instruction = find(".cdt-instruction");
    instruction.textContent = sheet?.instruction ?? data.handBack;
    instruction.lang = data.language;
    instruction.hidden = isLeaving;
    find(".way-out").hidden = !isDrawing;
    find(".hand-back").hidden = isDrawing || isLeaving;
    find("[data-action=show]").hidden = !isClinician;
    find("[role=status]").hidden = transport.connected || !(isClinician || isLeaving);
  }

  function leave() {
    dispatchEvent(new Event(PEN_UP));
    transport.send({ kind: LEAVE, to: data.id });
    show();
  }

  /** @param {boolean} isOpen */
  function offerToLeave(isOpen) {
    leaveButton.hidden = !isOpen;
    corner.ariaExpanded = String(isOpen);
  }

  corner.onclick = () => offerToLeave(Boolean(leaveButton.hidden));
  leaveButton.onclick = leave;
  find("[data-action=show]").onclick = leave;
  find("input").onchange = show;
  const options = { signal: listeners.signal };
  addEventListener("pointerdown", (event) => event.composedPath().includes(find(".way-out")) || offerToLeave(false), options);
  addEventListener(SHEET_DONE, show, options);
  addEventListener(CONNECTION_CHANGED, show, options);
  show();
  return () => mounted.get(parentElement).abort();
}
