// Markup from the server, already escaped. A button or a select in it sends its data-kind and data-value.

const shownBefore = new WeakMap();

const valuesIn = (node) => [...node.querySelectorAll("button")].map((button) => button.dataset.value).join();
const cellsIn = (node) => [...node.querySelectorAll("caption, th, td, figure")];

// Only the cells that differ are replaced, so that a list which is open stays open.
function update(root, html, focused) {
  const fresh = Object.assign(document.createElement("div"), { innerHTML: html });
  const [cells, freshCells] = [cellsIn(root), cellsIn(fresh)];
  if (valuesIn(root) !== valuesIn(fresh) || cells.length !== freshCells.length) {
    root.replaceChildren(...fresh.children);
    return;
  }
  cells.forEach((cell, index) => {
    const inUse = cell.contains(focused) && cell.querySelector("select");
    if (!inUse && !cell.isEqualNode(freshCells[index])) cell.replaceWith(freshCells[index]);
  });
}

// The focus goes to the same control of the same row, and never to another row's.
function keepFocus(root, focused) {
  if (!focused || focused.isConnected) return;
  const { kind, value } = focused.dataset;
  root.querySelector(`[data-kind="${kind}"][data-value="${value}"]`)?.focus({ preventScroll: true });
}

// Back from a review, the table is at the row that was open last, or at the place of the one that was pressed.
function returnToRow(root, id) {
  const buttons = root.querySelectorAll('[data-kind="open_row"]');
  const left = window.cdtLeftTable;
  if (left?.id !== id || !buttons.length) return;
  window.cdtLeftTable = null;
  const button = root.querySelector("[aria-current] button") ?? buttons[Math.min(left.place, buttons.length - 1)];
  // The table has no place on the page until it has been laid out.
  requestAnimationFrame(() => {
    button.focus({ preventScroll: true });
    button.scrollIntoView({ block: "nearest" });
  });
}

/** @param {Mount<{id: string, html: string}>} mount */
export default function ({ data, parentElement }) {
  /** @type {HTMLElement} */
  const root = parentElement.querySelector(".pressable");
  /** @param {HTMLButtonElement | HTMLSelectElement} control */
  const send = ({ dataset, value }) => window.cdt.send({ kind: dataset.kind, to: data.id, value: dataset.value, chosen: value });
  root.onclick = ({ target }) => {
    const button = /** @type {Element} */ (target).closest("button");
    if (!button) return;
    // Kept on the window, since the table is made anew after another page.
    const place = [...root.querySelectorAll('[data-kind="open_row"]')].indexOf(button);
    if (place >= 0) window.cdtLeftTable = { id: data.id, place };
    send(button);
  };
  root.onchange = ({ target }) => send(/** @type {HTMLSelectElement} */ (target));
  if (shownBefore.get(root) === data.html) return;

  const isNew = !shownBefore.has(root);
  const focused = parentElement.activeElement;
  shownBefore.set(root, data.html);
  update(root, data.html, focused);
  keepFocus(root, focused);
  if (isNew) returnToRow(root, data.id);
}
