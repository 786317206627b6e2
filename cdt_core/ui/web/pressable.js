// Markup from the server, already escaped. A button or a select in it sends its data-kind and data-value.

const shownBefore = new WeakMap();

export default function ({ data, parentElement }) {
  const root = parentElement.querySelector(".pressable");
  const send = ({ dataset, value }) => window.cdt.send({ kind: dataset.kind, to: data.id, value: dataset.value, chosen: value });
  root.onclick = ({ target }) => {
    const button = target.closest("button");
    if (button) send(button);
  };
  root.onchange = ({ target }) => send(target);
  if (shownBefore.get(root) === data.html) return;
  shownBefore.set(root, data.html);

  // Only the cells that differ are replaced, so that a list which is open, or the focus, stays where it is.
  const fresh = Object.assign(document.createElement("div"), { innerHTML: data.html });
  const rowNames = (node) => [...node.querySelectorAll("button")].map((button) => button.dataset.value).join();
  const [cells, freshCells] = [root, fresh].map((node) => [...node.querySelectorAll("caption, th, td")]);
  if (rowNames(root) !== rowNames(fresh) || cells.length !== freshCells.length) return root.replaceChildren(...fresh.children);
  cells.forEach((cell, index) => {
    const inUse = cell.contains(parentElement.activeElement) && cell.querySelector("select");
    if (!inUse && !cell.isEqualNode(freshCells[index])) cell.replaceWith(freshCells[index]);
  });
}
