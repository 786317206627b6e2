// Strokes that can be switched off and on, one by one or a part at a time.

/** @param {Mount<{id: string, strokes: ShownStroke[], off: number[]}>} mount */
export default function ({ data, parentElement }) {
  const [svg, row] = [parentElement.querySelector("svg"), parentElement.querySelector(".row")];
  // The browser's choice is never older than the server's.
  if (svg.firstChild) return;
  const off = new Set(data.off);
  const switches = [];

  function addSwitch(node, attribute, numbers) {
    const isOn = () => numbers.some((number) => !off.has(number));
    switches.push(() => node.setAttribute(attribute, isOn()));
    node.onclick = () => set(numbers, !isOn());
  }

  function set(numbers, on) {
    numbers.forEach((number) => (on ? off.delete(number) : off.add(number)));
    switches.forEach((show) => show());
    window.cdt.send({ kind: "erase", to: data.id, strokes: [...off] });
  }

  const inSvg = (parent, tag, attributes) => {
    const node = parent.appendChild(document.createElementNS(svg.namespaceURI, tag));
    Object.entries(attributes).forEach((pair) => node.setAttribute(...pair));
    return node;
  };
  const addButton = (textContent) => row.appendChild(Object.assign(document.createElement("button"), { textContent }));

  const byPart = new Map();
  data.strokes.forEach(({ part, colour, points }, number) => {
    const stroke = inSvg(svg, "g", { role: "checkbox", tabindex: 0, "aria-label": `Stroke ${number + 1}` });
    const line = [...points, points.at(-1)].map(([x, y]) => `${x},${y}`).join(" ");
    inSvg(stroke, "polyline", { class: "target", points: line });
    inSvg(stroke, "polyline", { class: "ink", points: line, stroke: colour });
    addSwitch(stroke, "aria-checked", [number]);
    stroke.onkeydown = (event) => {
      if (event.key !== " ") return;
      event.preventDefault();
      stroke.onclick();
    };
    byPart.set(part, [...(byPart.get(part) ?? []), number]);
  });
  if (byPart.size > 1) byPart.forEach((numbers, part) => addSwitch(addButton(part), "aria-pressed", numbers));
  addButton("All on").onclick = () => set([...off], true);
  switches.forEach((show) => show());
}
