// Records pen times beside streamlit-drawable-canvas, which keeps none.
// The recording is the one truth: the canvas is shown only the `active` one of the `contacts` that are down, and after
// an undo, a redo or a change of page it is cleared and painted again from the recording. contacts.js says what is ink.

// A page cannot learn its true size. These are usual for a tablet and for a laptop.
const PX_PER_CM = matchMedia("(pointer: coarse)").matches ? 52 : 40;
const CIRCLE_RADIUS_CM = 5;
const MAX_CIRCLE_RADIUS = 0.4;
const MIN_PAD_PX = 360;
const SETTLE_MS = 3000;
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

const mounted = new WeakMap();
let landings = 0;

export default function ({ data, parentElement }) {
  mounted.get(parentElement)?.abort();
  const listeners = new AbortController();
  mounted.set(parentElement, listeners);
  // The window's recording is never older than the server's, which takes its place after a reload.
  const { recordings, send, today } = window.cdt;
  if (recordings[data.name]?.id !== data.id) {
    recordings[data.name] = { id: data.id, strokes: [], discarded: 0, ...data.stored, undone: [], contacts: [], active: null };
  }
  const recording = recordings[data.name];
  const button = (name) => parentElement.querySelector(`[data-action=${name}]`);
  let surface = null;

  function show(type, [x, y]) {
    if (!surface || recording.painting) return;
    const box = surface.getBoundingClientRect();
    const clientX = box.left + (x * box.width) / data.size;
    const clientY = box.top + (y * box.height) / data.size;
    surface.dispatchEvent(new MouseEvent(type, { clientX, clientY, bubbles: true, composed: true }));
  }

  function paint(stroke) {
    stroke.points.forEach((point, index) => show(index ? "mousemove" : "mousedown", point));
    if (stroke !== recording.active) show("mouseup", stroke.points.at(-1));
  }

  function repaint() {
    updateButtons();
    if (!surface) return;
    show("mouseup", [0, 0]);
    clearTimeout(recording.painting);
    // The canvas files a stroke, and clears itself, only after the current task.
    recording.painting = setTimeout(() => {
      surface.getRootNode().querySelector(".dc-toolbar-card > button:last-of-type").click();
      recording.painting = setTimeout(() => {
        recording.painting = null;
        // A canvas in a hidden tab has no size, and cannot be painted until it shows again.
        recording.unpainted = !surface.offsetWidth;
        const { strokes, contacts, active } = recording;
        const others = contacts.filter((contact) => contact !== active && isLine(contact));
        const unfinished = others.map((contact) => ({ points: inkOf(contact, contacts) }));
        [...strokes, ...unfinished, active].filter((stroke) => stroke?.points.length).forEach(paint);
      }, 20);
    });
  }

  function updateButtons() {
    button("undo").disabled = button("clear").disabled = !recording.strokes.length;
    button("redo").disabled = !recording.undone.length;
    button("done").disabled = !surface;
  }

  function fit(host) {
    // Room for what stands above and below, so that the pad and its buttons fit without scrolling.
    const row = parentElement.querySelector(".row");
    const reserve = data.forPatient ? host.getBoundingClientRect().top + row.offsetHeight + 40 : 340;
    const widest = data.forPatient ? row.clientWidth : Math.min(row.clientWidth, data.size);
    const side = Math.floor(Math.min(widest, Math.max(MIN_PAD_PX, innerHeight - reserve)));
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
    if (recording.unpainted && !recording.painting && surface?.offsetWidth) repaint();
    if (root.querySelector(".upper-canvas") === surface) return;
    surface = root.querySelector(".upper-canvas");
    if (surface.cdtRecording !== recording) {
      surface.cdtRecording = recording;
      root.append(Object.assign(document.createElement("style"), { textContent: CANVAS_STYLE }));
      surface.after(Object.assign(document.createElement("div"), { className: "printed-circle" }));
      if (recording.strokes.length) repaint();
    }
    updateButtons();
  }

  function record(contact, event) {
    const box = surface.getBoundingClientRect();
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

  function file({ device }, points) {
    if (!points.length) return;
    // Strokes that overlap in time would be taken for two drawings in one file.
    const notBefore = recording.strokes.at(-1)?.points.at(-1)[2] ?? 0;
    recording.strokes.push({ device, points: points.map(([x, y, ms, pressure]) => [x, y, Math.max(ms, notBefore), pressure]) });
    recording.discarded += recording.undone.splice(0).flat().length;
    recording.day = today();
  }

  // Files its ink. The touches that it outdrew are finished with it, and leave no more ink until they lift.
  function finish(contact) {
    const { contacts, strokes } = recording;
    const finished = [...contacts.filter((other) => other !== contact && outdraws(contact, other)), contact];
    finished.forEach((one) => file(one, inkOf(one, contacts, strokes.at(-1))));
    recording.contacts = contacts.filter((one) => !finished.includes(one));
  }

  const contactOf = (event) => recording.contacts.find((contact) => contact.pointer === event.pointerId);

  function onPointerDown(event) {
    attach();
    if (!event.composedPath().includes(surface)) return;
    event.preventDefault();
    if (isPalm(event) || event.button !== 0) return;
    // If a pointer lands again, its lifting was never heard.
    if (contactOf(event)) finish(contactOf(event));
    surface.setPointerCapture(event.pointerId);
    const contact = { pointer: event.pointerId, device: event.pointerType, order: ++landings, points: [] };
    record(contact, event);
    recording.contacts.push(contact);
    followLeader();
  }

  function onPointerMove(event) {
    const contact = contactOf(event);
    if (!contact) return;
    const samples = event.getCoalescedEvents?.() ?? [];
    (samples.length ? samples : [event]).forEach((sample) => record(contact, sample));
    followLeader();
  }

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
    const { strokes, circleRadius, day = today() } = recording;
    const discarded = recording.discarded + recording.undone.flat().length;
    send({ kind: "strokes", to: data.id, pad: data.name, done, recording: { strokes, circleRadius, day, discarded } }, !done);
  }

  const options = { capture: true, passive: false, signal: listeners.signal };
  const pointers = { pointerdown: onPointerDown, pointermove: onPointerMove, pointerup: onPointerEnd, pointercancel: onPointerEnd };
  Object.entries(pointers).forEach(([type, handler]) => document.addEventListener(type, handler, options));
  NATIVE_EVENTS.forEach((type) => window.addEventListener(type, keepFromCanvas, options));

  const edits = {
    undo: () => recording.undone.push(recording.strokes.splice(-1)),
    redo: () => recording.strokes.push(...recording.undone.pop()),
    clear: () => recording.undone.push(recording.strokes.splice(0)),
  };
  for (const [name, edit] of Object.entries(edits)) {
    button(name).hidden = data.forPatient;
    button(name).onclick = () => (edit(), repaint(), report());
  }
  button("done").textContent = data.done;
  recording.shownAt ??= performance.now();
  button("done").onclick = () => {
    // The copy's pad appears under a finger that may be about to press the command's Done a second time.
    const strayPress = data.isCopy && !recording.strokes.length && performance.now() - recording.shownAt < SETTLE_MS;
    if (!strayPress) report(true);
  };

  // The canvas is a separate component, and may mount later or again.
  const watching = setInterval(attach, 100);
  listeners.signal.addEventListener("abort", () => clearInterval(watching));
  attach();
  updateButtons();
  return () => {
    mounted.get(parentElement).abort();
    // The pad is going mid-stroke, so this stroke's end will never be heard.
    while (recording.contacts.length) finish(leader(recording.contacts) ?? recording.contacts[0]);
    recording.active = null;
  };
}
