// The marks on the clock and the list beside it. Pointing at an entry shows its mark alone.

const SPOT_RADIUS = 70;

function element(parent, tag, attributes, text) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
  if (text) node.textContent = text;
  return parent.appendChild(node);
}

// A numeral's box, made large enough for a finger.
const boxOf = ({ width, height }) => [Math.max(width, 40) + 10, Math.max(height, 40) + 10];

/**
 * @param {SVGSVGElement} svg
 * @param {HTMLUListElement} list
 * @param {EditorData} data
 */
function showMarks(svg, list, data) {
  const mark = (name) => element(svg, "g", { class: "mark", "data-mark": name });
  for (const [letter, href] of Object.entries(data.faults)) {
    element(mark(letter), "image", { href, width: data.size, height: data.size });
  }
  for (const [name, spots] of Object.entries(data.spots)) {
    const rings = mark(name);
    for (const { x, y } of spots) element(rings, "circle", { cx: x, cy: y, r: SPOT_RADIUS });
  }
  const doubts = mark("doubts");
  for (const numeral of data.reading.numerals.filter(({ doubtful }) => doubtful)) {
    const [width, height] = boxOf(numeral);
    element(doubts, "rect", { x: numeral.centre.x - width / 2, y: numeral.centre.y - height / 2, width, height, rx: 6 });
  }

  function light(name) {
    svg.classList.toggle("lighting", Boolean(name));
    for (const node of [...svg.querySelectorAll(".mark"), ...list.children]) {
      node.classList.toggle("lit", node.matches(`[data-mark="${name}"]`));
    }
  }

  light(null);
  list.replaceChildren();
  for (const { text, kind, letter, mark: name } of data.entries) {
    const entry = list.appendChild(Object.assign(document.createElement("li"), { className: kind }));
    if (letter) entry.append(Object.assign(document.createElement("b"), { textContent: letter }));
    entry.append(Object.assign(document.createElement("span"), { textContent: text }));
    if (!svg.querySelector(`[data-mark="${name}"]`)) continue;
    entry.dataset.mark = name;
    entry.tabIndex = 0;
    entry.onmouseenter = entry.onfocus = () => light(name);
    entry.onmouseleave = entry.onblur = () => light(null);
  }
}
