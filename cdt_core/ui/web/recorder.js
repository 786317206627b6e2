// Records pen times beside streamlit-drawable-canvas, which keeps none.
// The recording is the one truth: the canvas is shown only the pointer that is recorded, and after
// an undo, a redo or a change of page it is cleared and painted again from the recording.

const PALM_WIDTH_PX = 45;
const PALM_BEFORE_PEN_MS = 2000;
const NATIVE_EVENTS = ["mousedown", "mousemove", "mouseup", "touchstart", "touchmove", "touchend", "contextmenu"];
const CANVAS_STYLE = `
  .dc-toolbar { display: none !important; }
  .dc-container, .canvas-container, canvas { width: var(--pad) !important; height: var(--pad) !important; }
  canvas { touch-action: none !important; }`;

// Kept on the window, so that a drawing outlives a change of page.
const recordings = (window.cdtRecordings ??= {});
const mounted = new WeakMap();

export default function ({ data, parentElement, setTriggerValue }) {
  mounted.get(parentElement)?.abort();
  const listeners = new AbortController();
  mounted.set(parentElement, listeners);
  if (recordings[data.name]?.id !== data.id) {
    recordings[data.name] = { id: data.id, strokes: [], undone: [], discarded: 0, active: null, penSeen: false };
  }
  const recording = recordings[data.name];
  const button = (name) => parentElement.querySelector(`[data-action=${name}]`);
  let surface = null;
  let painting = null;

  function show(type, [x, y]) {
    if (!surface || painting) return;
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
    clearTimeout(painting);
    // The canvas files a stroke, and clears itself, only after the current task.
    painting = setTimeout(() => {
      surface.getRootNode().querySelector(".dc-toolbar-card > button:last-of-type").click();
      painting = setTimeout(() => {
        painting = null;
        [...recording.strokes, recording.active].filter(Boolean).forEach(paint);
      }, 20);
    });
  }

  function updateButtons() {
    button("undo").disabled = button("clear").disabled = !recording.strokes.length;
    button("redo").disabled = !recording.undone.length;
    button("done").disabled = !surface;
  }

  function attach() {
    const hosts = [...document.querySelectorAll(`.st-key-${data.container} *`)].filter((one) => one.shadowRoot);
    const root = hosts.map((host) => host.shadowRoot).find((one) => one.querySelector(".upper-canvas"));
    if (!root) return;
    const width = parentElement.querySelector(".row").clientWidth;
    root.host.style.setProperty("--pad", `${Math.min(data.size, width, Math.max(360, innerHeight - data.reserve))}px`);
    if (root.querySelector(".upper-canvas") === surface) return;
    surface = root.querySelector(".upper-canvas");
    if (surface.cdtRecording !== recording) {
      surface.cdtRecording = recording;
      root.append(Object.assign(document.createElement("style"), { textContent: CANVAS_STYLE }));
      if (recording.strokes.length) repaint();
    }
    updateButtons();
  }

  function record(event, type) {
    const box = surface.getBoundingClientRect();
    const within = (share) => Math.min(Math.max(share, 0), 1) * data.size;
    const x = within((event.clientX - box.left) / box.width);
    const y = within((event.clientY - box.top) / box.height);
    recording.active.points.push([x, y, event.timeStamp, event.pressure]);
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

  function onPointerDown(event) {
    attach();
    if (!event.composedPath().includes(surface)) return;
    event.preventDefault();
    if (event.pointerType === "pen") preferPen(event.timeStamp);
    const palm = event.pointerType === "touch" && (recording.penSeen || event.width > PALM_WIDTH_PX);
    if (palm || recording.active || event.button !== 0) return;
    surface.setPointerCapture(event.pointerId);
    recording.active = { pointer: event.pointerId, device: event.pointerType, points: [] };
    record(event, "mousedown");
  }

  function onPointerMove(event) {
    if (event.pointerId !== recording.active?.pointer) return;
    const samples = event.getCoalescedEvents?.() ?? [];
    (samples.length ? samples : [event]).forEach((sample) => record(sample, "mousemove"));
  }

  function onPointerEnd(event) {
    if (event.pointerId !== recording.active?.pointer) return;
    if (event.type === "pointerup") record(event, "mousemove");
    show("mouseup", recording.active.points.at(-1));
    recording.strokes.push(recording.active);
    recording.discarded += recording.undone.splice(0).flat().length;
    recording.active = null;
    updateButtons();
  }

  function keepFromCanvas(event) {
    if (!event.isTrusted || !(recording.active || event.composedPath().includes(surface))) return;
    event.stopPropagation();
    if (event.cancelable) event.preventDefault();
  }

  function send() {
    const start = recording.strokes[0]?.points[0][2];
    const rows = ({ points, device }) =>
      [0, 1, 2, 3].slice(0, device === "pen" ? 4 : 3).map((i) => points.map((p) => p[i] - (i === 2 ? start : 0)));
    setTriggerValue("done", {
      drawing: recording.strokes.map(rows),
      device: [...new Set(recording.strokes.map((stroke) => stroke.device))].join(" and "),
      undone_strokes: recording.discarded + recording.undone.flat().length,
    });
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
    button(name).hidden = !data.tools;
    button(name).onclick = () => (edit(), repaint());
  }
  button("done").textContent = data.done;
  button("done").onclick = send;

  // The canvas is a separate component, and may mount later or again.
  const watching = setInterval(attach, 100);
  listeners.signal.addEventListener("abort", () => clearInterval(watching));
  attach();
  updateButtons();
  return () => mounted.get(parentElement).abort();
}
