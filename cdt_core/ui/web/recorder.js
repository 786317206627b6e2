// Records pen times beside streamlit-drawable-canvas, which keeps none.
// The recording is the one truth: the canvas is shown only the pointer that is recorded, and after
// an undo, a redo or a change of page it is cleared and painted again from the recording.

// Tablets report a fingertip as up to about 65 px wide.
const PALM_WIDTH_PX = 90;
// A resting touch this many times wider than the next one is the side of the hand.
const PALM_TO_FINGER = 1.4;
const RESTING_WITHIN = 15;
const PALM_BEFORE_PEN_MS = 2000;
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

export default function ({ data, parentElement }) {
  mounted.get(parentElement)?.abort();
  const listeners = new AbortController();
  mounted.set(parentElement, listeners);
  // The window's recording is never older than the server's, which takes its place after a reload.
  const { recordings, send } = window.cdt;
  if (recordings[data.name]?.id !== data.id) {
    recordings[data.name] = { id: data.id, strokes: [], discarded: 0, ...data.stored, undone: [], active: null };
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
        [...recording.strokes, recording.active].filter(Boolean).forEach(paint);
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

  function record(event, type) {
    const box = surface.getBoundingClientRect();
    const within = (share) => Math.min(Math.max(share, 0), 1) * data.size;
    const x = within((event.clientX - box.left) / box.width);
    const y = within((event.clientY - box.top) / box.height);
    recording.active.points.push([x, y, performance.timeOrigin + event.timeStamp, event.pressure]);
    show(type, [x, y]);
  }

  function preferPen(now) {
    const isPalm = (stroke) => stroke?.device === "touch" && now - stroke.points.at(-1)[2] < PALM_BEFORE_PEN_MS;
    const resting = recording.active?.device === "touch";
    recording.penSeen = true;
    if (!resting && !recording.strokes.some(isPalm)) return;
    recording.strokes = recording.strokes.filter((stroke) => !isPalm(stroke));
    if (resting) recording.active = null;
    repaint();
  }

  function preferFinger(width) {
    const touch = recording.active;
    if (touch?.device !== "touch" || touch.width < PALM_TO_FINGER * width) return;
    const [x, y] = touch.points[0];
    if (touch.points.every((point) => Math.hypot(point[0] - x, point[1] - y) < RESTING_WITHIN)) dropActive();
  }

  function dropActive() {
    recording.active = null;
    repaint();
  }

  function onPointerDown(event) {
    attach();
    if (!event.composedPath().includes(surface)) return;
    event.preventDefault();
    if (event.pointerType === "pen") preferPen(performance.timeOrigin + event.timeStamp);
    if (event.pointerType === "touch") preferFinger(event.width);
    const palm = event.pointerType === "touch" && (recording.penSeen || event.width > PALM_WIDTH_PX);
    if (palm || recording.active || event.button !== 0) return;
    surface.setPointerCapture(event.pointerId);
    recording.active = { pointer: event.pointerId, device: event.pointerType, width: event.width, points: [] };
    record(event, "mousedown");
  }

  function onPointerMove(event) {
    if (event.pointerId !== recording.active?.pointer) return;
    const samples = event.getCoalescedEvents?.() ?? [];
    (samples.length ? samples : [event]).forEach((sample) => record(sample, "mousemove"));
  }

  function onPointerEnd(event) {
    if (event.pointerId !== recording.active?.pointer) return;
    // The system cancels a touch that it takes for a palm or a gesture.
    if (event.type === "pointercancel") return dropActive();
    record(event, "mousemove");
    show("mouseup", recording.active.points.at(-1));
    recording.strokes.push(recording.active);
    recording.discarded += recording.undone.splice(0).flat().length;
    recording.active = null;
    updateButtons();
    report();
  }

  function keepFromCanvas(event) {
    if (!event.isTrusted || !(recording.active || event.composedPath().includes(surface))) return;
    event.stopPropagation();
    if (event.cancelable) event.preventDefault();
  }

  function report(done = false) {
    const { strokes, circleRadius, penSeen } = recording;
    const discarded = recording.discarded + recording.undone.flat().length;
    send({ kind: "strokes", to: data.id, pad: data.name, done, recording: { strokes, circleRadius, penSeen, discarded } }, !done);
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
    if (recording.active) recording.strokes.push(recording.active);
    recording.active = null;
  };
}
