// Turning the page, and dragging a box on it. The box is in percent of the page as it is turned.

const MIN_BOX_PERCENT = 3;
const CORNER_RADIUS = 0.022; // of the page's longer side
const CORNER_KEYS = { ArrowLeft: ["x", -1], ArrowRight: ["x", 1], ArrowUp: ["y", -1], ArrowDown: ["y", 1] };
const CORNERS = { "top left": [0, 0], "top right": [1, 0], "bottom left": [0, 1], "bottom right": [1, 1] };
const crops = new WeakMap();

/**
 * @typedef {object} CropData What cropping.py sends.
 * @property {string} id
 * @property {string} picture It is already turned by `turn`.
 * @property {number} width
 * @property {number} height
 * @property {number | null} turn Clockwise, in degrees. With null, the reader turns the page.
 * @property {[number, number]} across
 * @property {[number, number]} down
 */

const wholePage = () => ({ x: [0, 100], y: [0, 100] });
const ascending = (pair) => pair.toSorted((one, other) => one - other);
const inPercent = (value) => Math.round(Math.min(Math.max(value, 0), 100));

/** @param {Mount<CropData>} mount */
export default function ({ data, parentElement }) {
  // A rerun for another reason must not undo a box that has not been read yet.
  if (crops.get(parentElement) === data.id) return;
  crops.set(parentElement, data.id);

  const find = (selector) => parentElement.querySelector(selector);
  const [svg, upright] = [find("svg"), find("input")];
  let box = { x: [...data.across], y: [...data.down] };
  let turn = 0;
  const sides = () => (turn % 180 ? [data.height, data.width] : [data.width, data.height]);

  svg.replaceChildren();
  const picture = element(svg, "image", { href: data.picture, width: data.width, height: data.height });
  const shade = element(svg, "path", { class: "shade" });
  const outline = element(svg, "path", { class: "box" });
  const corners = Object.entries(CORNERS).map(([name, ends]) => {
    const r = CORNER_RADIUS * Math.max(data.width, data.height);
    const node = element(svg, "circle", { class: "corner", r, tabindex: 0, role: "button", "aria-label": `The box's ${name}` });
    return { node, ends: { x: ends[0], y: ends[1] } };
  });

  function draw() {
    const [width, height] = sides();
    const [[left, right], [top, bottom]] = [box.x.map((x) => (x * width) / 100), box.y.map((y) => (y * height) / 100)];
    const margin = CORNER_RADIUS * Math.max(width, height);
    const path = `M${left} ${top}H${right}V${bottom}H${left}Z`;
    svg.setAttribute("viewBox", `${-margin} ${-margin} ${width + 2 * margin} ${height + 2 * margin}`);
    picture.setAttribute("transform", `translate(${width / 2} ${height / 2}) rotate(${turn}) translate(${-data.width / 2} ${-data.height / 2})`);
    shade.setAttribute("d", `M0 0H${width}V${height}H0Z${path}`);
    outline.setAttribute("d", path);
    for (const { node, ends } of corners) {
      node.setAttribute("cx", [left, right][ends.x]);
      node.setAttribute("cy", [top, bottom][ends.y]);
    }
  }

  function onPage(event) {
    const [{ x, y }, [width, height]] = [inPicture(svg, event), sides()];
    return { x: inPercent((100 * x) / width), y: inPercent((100 * y) / height) };
  }

  // A tap, or a box too small to hold anything, leaves the box as it was.
  function take(changed) {
    if (Object.values(changed).every(([from, to]) => to - from >= MIN_BOX_PERCENT)) box = changed;
    draw();
  }

  svg.onpointerdown = (down) => {
    const corner = corners.find(({ node }) => node === down.target);
    const fixed = corner ? { x: box.x[1 - corner.ends.x], y: box.y[1 - corner.ends.y] } : onPage(down);
    svg.setPointerCapture(down.pointerId);
    svg.onpointermove = (event) => {
      const { x, y } = onPage(event);
      take({ x: ascending([fixed.x, x]), y: ascending([fixed.y, y]) });
    };
  };
  svg.onlostpointercapture = () => (svg.onpointermove = null);
  for (const { node, ends } of corners) {
    node.onkeydown = (event) => {
      if (!CORNER_KEYS[event.key]) return;
      event.preventDefault();
      const [axis, step] = CORNER_KEYS[event.key];
      const moved = inPercent(box[axis][ends[axis]] + step * (event.shiftKey ? 10 : 2));
      take({ ...box, [axis]: box[axis].with(ends[axis], moved) });
    };
  }

  function turnClockwise(quarters) {
    for (let quarter = 0; quarter < quarters; quarter++) box = { x: ascending(box.y.map((y) => 100 - y)), y: box.x };
    turn = (turn + 90 * quarters) % 360;
    upright.checked = true;
    draw();
  }

  const turnInAll = () => ((data.turn ?? 0) + turn) % 360;
  upright.checked = data.turn !== null;
  // The reader turns only a page that is as it came.
  upright.onchange = () => {
    if (upright.checked) return;
    turnClockwise((4 - turnInAll() / 90) % 4);
    upright.checked = false;
  };
  find("[data-action=right]").onclick = () => turnClockwise(1);
  find("[data-action=left]").onclick = () => turnClockwise(3);
  find("[data-action=whole]").onclick = () => take(wholePage());
  find("[data-action=read]").onclick = () => {
    window.cdt.send({ kind: "crop", to: data.id, turn: upright.checked ? turnInAll() : null, across: box.x, down: box.y });
    document.querySelector("h1")?.scrollIntoView({ block: "end" }); // where the result will be
  };
  draw();
}
