// Correcting a reading on its picture. The scripts that are loaded with it show the faults, ask the questions and zoom.

const COLOURS = { numeral: "#0072b2", doubtful: "#8a6400", hand: "#443aaa", face: "#009e73" };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const HINT = "Click a numeral to change it, or blank paper to add one. Drag a hand by its ends. Keys: Tab, digits, Enter, arrows, Delete.";
const [TIP_RADIUS, BASE_RADIUS] = [22, 15];
const FINGER_MARGIN = 10;
// The second tap of a double tap comes within this long, by when another button may have taken the first one's place.
const DOUBLE_TAP_MS = 700;
const states = new WeakMap();

// A numeral's box, made large enough for a finger.
const boxOf = ({ width, height }) => [Math.max(width, 40) + 10, Math.max(height, 40) + 10];

const newState = () => ({
  selected: null,
  face: false,
  editing: false,
  adding: false,
  marks: "one",
  view: { x: 0, y: 0, zoom: 1 },
  skipped: new Set(),
  answering: false,
  lastPress: -Infinity,
  picture: "",
});

/** @param {Mount<EditorData>} mount */
export default function ({ data, parentElement }) {
  if (!states.has(parentElement)) states.set(parentElement, newState());
  const state = states.get(parentElement);
  // A rerun that changed nothing must not break off a drag or a half-typed value.
  const shown = JSON.stringify([data.reading, data.faults, data.spots, data.entries, data.questions, data.time, data.canUndo, data.saliency]);
  if (shown === state.shown && parentElement.querySelector("svg").firstChild) return;
  state.shown = shown;
  if (state.picture !== data.picture) [state.picture, state.view.zoom] = [data.picture, 1];

  const find = (selector) => parentElement.querySelector(selector);
  const [svg, values, hint] = [find("svg"), find("[data-part=values]"), find("[data-part=how]")];
  const { face, numerals, hands } = structuredClone(data.reading);
  const items = new Map();
  let typed = "";
  let newSpot = null;
  let layer = null;
  let marks = null;
  const zoom = makeZoomable(find(".clock"), data.size, state.view, () => marks.spotInHand());

  const sendForTheCase = (message) => window.cdt.send({ to: data.id, case: data.case, time: data.time, ...message });
  const send = (edit) => sendForTheCase({ kind: "edit", ...edit });

  // Until the finger has had time to stop, a press would be for something unseen.
  function holdOff() {
    const buttons = find(".scroll").querySelectorAll("button");
    const wait = state.lastPress + DOUBLE_TAP_MS - performance.now();
    if (wait <= 0) return;
    for (const button of buttons) button.disabled = true;
    setTimeout(() => buttons.forEach((button) => (button.disabled = false)), wait);
  }

  function sendAndHoldOff(message) {
    state.lastPress = performance.now();
    holdOff();
    sendForTheCase(message);
  }

  function onPage(event) {
    const { x, y } = inPicture(svg, event);
    return { x: Math.min(Math.max(x, 0), data.size), y: Math.min(Math.max(y, 0), data.size) };
  }

  function select(key, spot = null) {
    [state.selected, newSpot, typed] = [key, spot, ""];
    items.forEach((item, other) => item.node.classList.toggle("selected", other === key));
    values.hidden = !(key === "new" || items.get(key)?.setValue);
    find("[data-action=remove]").disabled = !items.get(key)?.remove;
    find(".new-spot")?.remove();
    if (spot) element(layer, "circle", { class: "new-spot", cx: spot.x, cy: spot.y, r: 30, fill: "#f0e44299" });
    hint.textContent = values.hidden ? HINT : "Choose its value, or type one and press Enter. ? is illegible.";
  }

  function choose(value) {
    if (state.selected === "new") send({ action: "add_numeral", value, at: newSpot });
    else items.get(state.selected)?.setValue?.(value);
    select(null);
  }

  // One thing that can be selected and moved. `draw` shows it at `point`, and `commit` sends the move.
  function addItem(key, label, colour, point, item) {
    const node = element(layer, "g", { class: "item", tabindex: 0, role: "button", "aria-label": label, "data-key": key });
    node.style.setProperty("--colour", colour);
    node.classList.toggle("doubtful", Boolean(item.doubtful));
    const moveTo = (to) => (Object.assign(point, to), node.replaceChildren(), item.draw(node));
    items.set(key, { ...item, node });
    item.draw(node);
    node.onfocus = () => select(key);
    // Browsers ignore touch-action on a part of an SVG, and would scroll the page instead of dragging.
    node.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    node.onpointerdown = (down) => {
      select(key);
      const [grab, from] = [onPage(down), { ...point }];
      let moved = false;
      node.setPointerCapture(down.pointerId);
      node.onpointermove = (event) => {
        const now = onPage(event);
        moved ||= Math.hypot(now.x - grab.x, now.y - grab.y) > 10;
        if (moved) moveTo({ x: from.x + now.x - grab.x, y: from.y + now.y - grab.y });
      };
      node.onpointercancel = () => ((moved = false), moveTo(from));
      node.onlostpointercapture = () => ((node.onpointermove = null), moved && item.commit());
    };
    node.onkeydown = (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      const [across, down] = ARROWS[event.key].map((step) => step * (event.shiftKey ? 40 : 10));
      moveTo({ x: point.x + across, y: point.y + down });
    };
    node.onkeyup = (event) => ARROWS[event.key] && item.commit();
  }

  function handle(node, { x, y }, r) {
    element(node, "circle", { cx: x, cy: y, r: r + FINGER_MARGIN, fill: "transparent" });
    element(node, "circle", { class: "shape", cx: x, cy: y, r });
  }

  /** @param {ShownNumeral} numeral */
  function addNumeral(numeral) {
    const { id, centre, doubtful } = numeral;
    const put = (value) => send({ action: "put_numeral", id, value, at: centre });
    const [w, h] = boxOf(numeral);
    const label = `Numeral ${numeral.value ?? "illegible"}${doubtful ? ", doubtful" : ""}`;
    addItem(`n${id}`, label, doubtful ? COLOURS.doubtful : COLOURS.numeral, centre, {
      doubtful,
      setValue: put,
      commit: () => put(numeral.value),
      remove: () => send({ action: "remove", id }),
      draw(node) {
        element(node, "rect", { class: "shape", x: centre.x - w / 2, y: centre.y - h / 2, width: w, height: h, rx: 6 });
        const inwards = Math.atan2(face.centre.y - centre.y, face.centre.x - centre.x);
        const at = { x: centre.x + (w / 2 + 26) * Math.cos(inwards), y: centre.y + (h / 2 + 22) * Math.sin(inwards) + 12 };
        element(node, "text", at, String(numeral.value ?? "?"));
      },
    });
  }

  function coversANumeral({ x, y }) {
    const reach = TIP_RADIUS + FINGER_MARGIN;
    return numerals.some((numeral) => {
      const [w, h] = boxOf(numeral);
      return Math.abs(x - numeral.centre.x) < w / 2 + reach && Math.abs(y - numeral.centre.y) < h / 2 + reach;
    });
  }

  /** @param {ShownHand} hand */
  function addHand({ id, base, tip, place }) {
    const line = element(layer, "line", { class: "guide", style: `--colour:${COLOURS.hand}` });
    const along = (to, distance) => {
      const share = distance / (Math.hypot(to.x - base.x, to.y - base.y) || 1);
      return { x: base.x + share * (to.x - base.x), y: base.y + share * (to.y - base.y) };
    };
    // The tip's handle slides back along the shaft until it is clear of the numerals, and the tip overhangs it.
    const length = Math.hypot(tip.x - base.x, tip.y - base.y);
    let overhang = 0;
    while (overhang < length / 2 && coversANumeral(along(tip, length - overhang))) overhang += 4;
    const grip = along(tip, length - overhang);
    const common = { commit: () => send({ action: "put_hand", id, base, tip }), remove: () => send({ action: "remove", id }) };
    const drawLine = () => Object.entries({ x1: base.x, y1: base.y, x2: tip.x, y2: tip.y }).forEach((pair) => line.setAttribute(...pair));
    addItem(`h${id}tip`, `Tip of the hand ${place}`, COLOURS.hand, grip, {
      ...common,
      draw(node) {
        Object.assign(tip, along(grip, Math.hypot(grip.x - base.x, grip.y - base.y) + overhang));
        drawLine();
        handle(node, grip, TIP_RADIUS);
      },
    });
    addItem(`h${id}base`, `Base of the hand ${place}`, COLOURS.hand, base, {
      ...common,
      draw: (node) => (drawLine(), handle(node, base, BASE_RADIUS)),
    });
  }

  function addFace() {
    const outline = element(layer, "ellipse", { class: "guide", style: `--colour:${COLOURS.face}` });
    const rim = { x: face.centre.x + face.radius * Math.SQRT1_2, y: face.centre.y + face.radius * Math.SQRT1_2 };
    const commit = () => send({ action: "put_face", at: face.centre, radius: face.radius });
    const drawOutline = () => {
      const [{ x, y }, squeeze] = [face.centre, Math.sqrt(face.aspect)];
      const shape = { cx: x, cy: y, rx: face.radius * squeeze, ry: face.radius / squeeze, transform: `rotate(${face.tilt_deg} ${x} ${y})` };
      Object.entries(shape).forEach((pair) => outline.setAttribute(...pair));
    };
    drawOutline();
    if (!state.face) return;
    addItem("centre", "Centre of the face", COLOURS.face, face.centre, { commit, draw: (node) => (drawOutline(), handle(node, face.centre, 30)) });
    addItem("rim", "Size of the face", COLOURS.face, rim, {
      commit,
      draw(node) {
        face.radius = Math.hypot(rim.x - face.centre.x, rim.y - face.centre.y);
        drawOutline();
        handle(node, rim, 30);
      },
    });
  }

  function draw() {
    const focused = parentElement.activeElement?.getAttribute("data-key");
    items.clear();
    svg.replaceChildren();
    const picture = element(svg, "image", { class: "picture", href: data.picture, width: data.size, height: data.size });
    picture.onclick = (event) => {
      if (zoom.wasDragged()) return;
      if (!state.editing) return show({ editing: true });
      if (state.selected) return select(null);
      select("new", onPage(event));
      values.firstChild.focus({ preventScroll: true });
    };
    if (data.saliency) {
      element(svg, "image", { class: "saliency", href: data.saliency, width: data.size, height: data.size, role: "img", "aria-label": "The network's map" });
    }
    marks = showMarks(svg, find("ul"), data, sendAndHoldOff);
    ask(find(".question-card"), data, state, sendAndHoldOff, marks.takeInHand);
    holdOff();
    layer = element(svg, "g", { class: "reading" });
    numerals.forEach(addNumeral);
    hands.forEach(addHand);
    addFace();
    find("[data-action=face]").setAttribute("aria-pressed", state.face);
    const selected = items.has(state.selected) ? state.selected : null;
    items.get(focused)?.node.focus({ preventScroll: true });
    select(selected);
  }

  function show(mode) {
    Object.assign(state, mode);
    svg.classList.toggle("editing", state.editing);
    svg.classList.toggle("all", state.marks === "all");
    svg.classList.toggle("bare", state.marks === "none");
    find("form").hidden = !state.adding;
    find("[data-part=main]").hidden = state.adding;
    find("[data-part=tools]").hidden = !state.editing;
    find("[data-action=edit]").setAttribute("aria-pressed", state.editing);
    find("[data-action=hide]").setAttribute("aria-pressed", state.marks === "none");
    find("[data-action=all]").setAttribute("aria-pressed", state.marks === "all");
    if (!state.editing) select(null);
  }

  values.replaceChildren(
    ...[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, null].map((value) =>
      Object.assign(document.createElement("button"), { textContent: value ?? "?", onclick: () => choose(value) }),
    ),
  );
  find(".frame").onkeydown = (event) => {
    const item = items.get(state.selected) ?? [...items.values()].find((one) => one.node === event.target);
    if (item && !state.selected && event.key !== "Tab") item.node.onfocus();
    if (/^\d$/.test(event.key) && !values.hidden) hint.textContent = `Press Enter for ${(typed = (typed + event.key).slice(-2))}.`;
    else if (event.key === "Enter" && Number(typed)) choose(Number(typed));
    else if (event.key === "?" && !values.hidden) choose(null);
    else if (event.key === "Backspace" && typed) select(state.selected, newSpot);
    else if (event.key === "Delete" || event.key === "Backspace") item?.remove?.();
    else if (event.key === "Escape") select(null);
    else return;
    event.preventDefault();
  };
  find("[data-action=add-numeral]").onclick = () => (select("new"), values.firstChild.focus());
  find("[data-action=add-hand]").onclick = () => send({ action: "add_hand" });
  find("[data-action=remove]").onclick = () => items.get(state.selected).remove();
  find("[data-action=face]").onclick = () => ((state.face = !state.face), draw());
  find("[data-action=edit]").onclick = () => {
    show({ editing: !state.editing });
    // So that Tab goes on to the numerals.
    if (state.editing) svg.focus({ preventScroll: true });
  };
  const toggleMarks = (which) => show({ editing: false, marks: state.marks === which ? "one" : which });
  find("[data-action=hide]").onclick = () => toggleMarks("none");
  find("[data-action=all]").onclick = () => toggleMarks("all");
  find("[data-action=add-fault]").hidden = !data.canJudge;
  find("[data-action=add-fault]").onclick = () => (show({ editing: false, adding: true }), find("#fault").focus());
  const holdBackRecords = (isBegun) => (window.cdt.faultBeingAdded = isBegun ? data.case : null);
  offerFaults(find("form"), data.choices, sendForTheCase, holdBackRecords, () => show({ adding: false }));
  find("[data-action=undo]").disabled = !data.canUndo;
  find("[data-action=undo]").onclick = () => sendForTheCase({ kind: "undo" });
  find("[data-action=criteria]").onclick = () => {
    window.cdt.stageWanted = "scoring";
    window.cdt.send({ kind: "open_stage", to: data.id, stage: "scoring" });
  };
  draw();
  show({});
}
