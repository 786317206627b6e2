// Records pen times beside streamlit-drawable-canvas, which keeps none.
// The recording is the one truth: the canvas is shown only the `active` one of the `contacts` that are down, and after
// an undo, a redo or a change of page it is cleared and painted again from the recording. recording.js holds the changes.

// A page cannot learn its true size. These are usual for a tablet and for a laptop.
const PX_PER_CM = matchMedia("(pointer: coarse)").matches ? 52 : 40;
const CIRCLE_RADIUS_CM = 5;
const MAX_CIRCLE_RADIUS = 0.4;
const MIN_PAD_PX = 360;
const SETTLE_MS = 3000;
const DOUBLE_PRESS_MS = 1000;
const NATIVE_EVENTS = ["mousedown", "mousemove", "mouseup", "touchstart", "touchmove", "touchend", "contextmenu"];
const CANVAS_STYLE = `
  .dc-toolbar { display: none !important; }
  .dc-container, .canvas-container, canvas { width: var(--pad) !important; height: var(--pad) !important; }
  .dc-container { max-width: none !important; }
  /* Until the canvas's own stylesheet arrives, this one would push the pad off the screen. */
  .dc-background-canvas { position: absolute; }
  canvas { touch-action: none !important; }
  .printed-circle {
    position: absolute; inset: calc(50% - var(--radius)); display: var(--circle); pointer-events: none;
    border: 3px solid #111; border-radius: 50%; margin: -1.5px; z-index: 11; /* the canvases are at 10 */
  }`;

/** @type {WeakMap<ShadowRoot, {listeners: AbortController, liftPen: () => void}>} */
const mounted = new WeakMap();
let landings = 0;
/** @type {{box: DOMRect, atMs: number} | null} */
let lastDone = null;

/**
 * The next sheet may lie where Done was, and a second press must not leave a dot on it.
 * @param {PointerEvent} event
 */
function repeatsDone({ clientX, clientY, timeStamp }) {
  if (!lastDone || timeStamp - lastDone.atMs > DOUBLE_PRESS_MS) return false;
  const { left, right, top, bottom } = lastDone.box;
  return left <= clientX && clientX <= right && top <= clientY && clientY <= bottom;
}

/**
 * @typedef {object} PadData What pad.py sends.
 * @property {string} id
 * @property {{name: string, isCopy: boolean, stored: Partial<Recording> | null}[]} sheets
 * @property {string} container
 * @property {number} size
 * @property {string} done
 * @property {boolean} doneIsFinal
 * @property {boolean} forPatient
 * @property {boolean} circle
 */

/** @param {Mount<PadData>} mount */
export default function mountRecorder(mount) {
  const { data, parentElement } = mount;
  mounted.get(parentElement)?.listeners.abort();
  const listeners = new AbortController();
  mounted.set(parentElement, { listeners, liftPen });
  const { recordings, send, today } = window.cdt;
  // When all are done, the first stays, and takes no ink.
  const sheet = currentSheet(data, recordings) ?? data.sheets[0];
  // The window's recording is never older than the server's, which takes its place after a reload.
  if (recordings[sheet.name]?.id !== data.id) recordings[sheet.name] = newRecording(data.id, sheet.stored);
  const recording = recordings[sheet.name];
  /** @type {(selector: string) => HTMLButtonElement} */
  const find = (selector) => parentElement.querySelector(selector);
  const button = (name) => find(`[data-action=${name}]`);
  let surface = null;

  /**
   * @param {string} type
   * @param {number[]} point
   */
  function show(type, [x, y]) {
    if (!surface || surface.cdtPainting) return;
    const box = surface.getBoundingClientRect();
    const clientX = box.left + (x * box.width) / data.size;
    const clientY = box.top + (y * box.height) / data.size;
    surface.dispatchEvent(new MouseEvent(type, { clientX, clientY, bubbles: true, composed: true }));
  }

  /** @param {{points: Point[]}} stroke */
  function paint(stroke) {
    stroke.points.forEach((point, index) => show(index ? "mousemove" : "mousedown", point));
    if (stroke !== recording.active) show("mouseup", stroke.points.at(-1));
  }

  function repaint() {
    updateButtons();
    if (!surface) return;
    show("mouseup", [0, 0]);
    clearTimeout(surface.cdtPainting);
    // The canvas files a stroke, and clears itself, only after the current task.
    surface.cdtPainting = setTimeout(() => {
      surface.getRootNode().querySelector(".dc-toolbar-card > button:last-of-type").click();
      surface.cdtPainting = setTimeout(() => {
        surface.cdtPainting = null;
        // A canvas in a hidden tab has no size, and cannot be painted until it shows again.
        surface.cdtUnpainted = !surface.offsetWidth;
        const { strokes, contacts, active } = recording;
        const others = contacts.filter((contact) => contact !== active && isLine(contact));
        const unfinished = others.map((contact) => ({ points: inkOf(contact, contacts) }));
        [...strokes, ...unfinished, active].filter((stroke) => stroke?.points.length).forEach(paint);
      }, 20);
    });
  }

  function updateButtons() {
    button("undo").disabled = button("clear").disabled = recording.done || !recording.strokes.length;
    button("redo").disabled = recording.done || !recording.undone.length;
    button("done").disabled = recording.done || !surface;
    find("[role=status]").hidden = data.forPatient || window.cdt.connected;
  }

  function fit(host) {
    // Room for what stands above and below, so that the pad and its buttons fit without scrolling.
    const row = find(".row");
    const reserve = data.forPatient ? host.getBoundingClientRect().top + row.offsetHeight + 40 : 340;
    const widest = data.forPatient ? row.clientWidth : Math.min(row.clientWidth, data.size);
    const side = Math.floor(Math.min(widest, Math.max(MIN_PAD_PX, innerHeight - reserve)));
    if (!side) return; // it is hidden
    // Once there is ink, the circle must stay where it is on the drawing.
    if (!recording.strokes.length && !recording.active) {
      const lifeSize = data.forPatient ? (CIRCLE_RADIUS_CM * PX_PER_CM) / side : MAX_CIRCLE_RADIUS;
      recording.circleRadius = data.size * Math.min(lifeSize, MAX_CIRCLE_RADIUS);
    }
    const properties = {
      "--pad": `${side}px`,
      "--radius": `${(100 * recording.circleRadius) / data.size}%`,
      "--circle": data.circle ? "block" : "none",
    };
    Object.entries(properties).forEach((pair) => host.style.setProperty(...pair));
    row.style.justifyContent = data.forPatient ? "center" : "";
  }

  function attach() {
    const hosts = [...document.querySelectorAll(`.st-key-${data.container} *`)].filter((one) => one.shadowRoot);
    const root = hosts.map((host) => host.shadowRoot).find((one) => one.querySelector(".upper-canvas"));
    if (!root) return;
    fit(root.host);
    if (surface?.cdtUnpainted && !surface.cdtPainting && surface.offsetWidth) repaint();
    surface = root.querySelector(".upper-canvas");
    const shownBefore = surface.cdtRecording;
    surface.cdtRecording = recording;
    if (!shownBefore) {
      root.append(Object.assign(document.createElement("style"), { textContent: CANVAS_STYLE }));
      surface.after(Object.assign(document.createElement("div"), { className: "printed-circle" }));
    }
    if (shownBefore !== recording && (shownBefore || recording.strokes.length)) repaint();
    updateButtons();
  }

  /**
   * @param {Contact} contact
   * @param {PointerEvent} event
   */
  function record(contact, event) {
    const box = contact.padBox;
    const within = (share) => Math.min(Math.max(share, 0), 1) * data.size;
    const x = within((event.clientX - box.left) / box.width);
    const y = within((event.clientY - box.top) / box.height);
    contact.points.push([x, y, performance.timeOrigin + event.timeStamp, event.pressure]);
    if (contact === recording.active) show("mousemove", [x, y]);
  }

  // The canvas can draw only one line at a time, so to follow another it is painted again.
  function followLeader() {
    const [before, now] = [recording.active, leader(recording.contacts)];
    if (now === before) return;
    recording.active = now;
    if (before) repaint();
    else paint(now);
  }

  const finish = (contact) => finishContact(recording, contact, today());
  const contactOf = (event) => recording.contacts.find((contact) => contact.pointer === event.pointerId);

  /** @param {PointerEvent} event */
  function onPointerDown(event) {
    attach();
    if (!event.composedPath().includes(surface)) return;
    event.preventDefault();
    if (recording.done || isPalm(event) || event.button !== 0 || repeatsDone(event)) return;
    // If a pointer lands again, its lifting was never heard.
    if (contactOf(event)) finish(contactOf(event));
    surface.setPointerCapture(event.pointerId);
    const padBox = surface.getBoundingClientRect();
    const contact = { pointer: event.pointerId, device: event.pointerType, order: ++landings, padBox, points: [] };
    record(contact, event);
    recording.contacts.push(contact);
    followLeader();
  }

  /** @param {PointerEvent} event */
  function onPointerMove(event) {
    const contact = contactOf(event);
    if (!contact) return;
    const samples = event.getCoalescedEvents?.() ?? [];
    (samples.length ? samples : [event]).forEach((sample) => record(contact, sample));
    followLeader();
  }

  /** @param {PointerEvent} event */
  function onPointerEnd(event) {
    const contact = contactOf(event);
    if (!contact) return;
    const [wasAlone, count] = [recording.contacts.length === 1, recording.strokes.length];
    // A cancelled event has no position of its own.
    if (event.type === "pointerup") record(contact, event);
    // The system cancels a touch that it takes for a palm. A pen that is cancelled had still drawn its line.
    if (event.type === "pointerup" || !isTouch(contact)) finish(contact);
    else recording.contacts = recording.contacts.filter((other) => other !== contact);
    const hasNewInk = recording.strokes.length > count;
    if (wasAlone && hasNewInk) show("mouseup", contact.points.at(-1));
    recording.active = leader(recording.contacts);
    if (!wasAlone || !hasNewInk) repaint();
    updateButtons();
    if (hasNewInk) report();
  }

  function keepFromCanvas(event) {
    if (!event.isTrusted || !(recording.active || event.composedPath().includes(surface))) return;
    event.stopPropagation();
    if (event.cancelable) event.preventDefault();
  }

  function report(done = false) {
    send({ kind: "strokes", to: data.id, pad: sheet.name, done, recording: forTheServer(recording, today()) }, !done);
  }

  function liftPen() {
    if (finishAllContacts(recording, today())) report();
  }

  function handIn() {
    // The copy's Done may appear under a finger that is about to press the command's a second time.
    if (sheet.isCopy && !recording.strokes.length && performance.now() - recording.shownAt < SETTLE_MS) return;
    if (!data.doneIsFinal) return report(true);
    liftPen();
    report(true);
    recording.done = true;
    lastDone = { box: button("done").getBoundingClientRect(), atMs: performance.now() };
    dispatchEvent(new Event(SHEET_DONE));
    mountRecorder(mount);
  }

  const options = { capture: true, passive: false, signal: listeners.signal };
  const pointers = { pointerdown: onPointerDown, pointermove: onPointerMove, pointerup: onPointerEnd, pointercancel: onPointerEnd };
  Object.entries(pointers).forEach(([type, handler]) => document.addEventListener(type, handler, options));
  NATIVE_EVENTS.forEach((type) => window.addEventListener(type, keepFromCanvas, options));
  [PEN_UP, "pagehide"].forEach((type) => window.addEventListener(type, liftPen, options));

  for (const [name, edit] of Object.entries(RECORDING_EDITS)) {
    button(name).hidden = data.forPatient;
    button(name).onclick = () => {
      edit(recording);
      repaint();
      report();
    };
  }
  button("done").textContent = data.done;
  recording.shownAt ??= performance.now();
  button("done").onclick = handIn;

  // The canvas is a separate component, and may mount later or again.
  const watching = setInterval(attach, 100);
  listeners.signal.addEventListener("abort", () => clearInterval(watching));
  attach();
  updateButtons();
  return () => {
    // By now it may have turned to another sheet.
    const latest = mounted.get(parentElement);
    latest.listeners.abort();
    latest.liftPen();
  };
}
