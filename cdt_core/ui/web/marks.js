// The marks on the clock and the list beside it. Only the mark in hand is shown, or that of an entry that is pointed at.

const SPOT_RADIUS = 70;
const QUESTION = "question";

/**
 * @param {SVGSVGElement} svg
 * @param {HTMLUListElement} list
 * @param {EditorData} data
 * @param {(message: object) => void} send
 */
function showMarks(svg, list, data, send) {
  const mark = (name) => element(svg, "g", { class: "mark", "data-mark": name });
  const ring = (parent, { x, y }, r = SPOT_RADIUS) => element(parent, "circle", { cx: x, cy: y, r });
  for (const [letter, { picture }] of Object.entries(data.faults)) {
    element(mark(letter), "image", { href: picture, width: data.size, height: data.size });
  }
  for (const [name, spots] of Object.entries(data.spots)) {
    const rings = mark(name);
    for (const spot of spots) ring(rings, spot);
  }
  const ofTheQuestion = mark(QUESTION);
  const hasMark = (name) => name in data.faults || name in data.spots;
  let inHand = "";
  let asked = null;

  function light(name) {
    for (const node of [...svg.querySelectorAll(".mark"), ...list.children]) {
      node.classList.toggle("lit", node.matches(`[data-mark="${name}"]`));
    }
  }

  list.replaceChildren();
  for (const { text, kind, letter, mark: name, action } of data.entries) {
    const entry = list.appendChild(Object.assign(document.createElement("li"), { className: kind }));
    if (letter) entry.append(Object.assign(document.createElement("b"), { textContent: letter }));
    entry.append(Object.assign(document.createElement(kind === "struck" ? "s" : "span"), { textContent: text }));
    if (action) {
      const button = entry.appendChild(Object.assign(document.createElement("button"), { textContent: action.label }));
      button.ariaLabel = `${action.label}: ${text}`;
      button.onclick = () => send(action.message);
    }
    if (!hasMark(name)) continue;
    entry.dataset.mark = name;
    entry.tabIndex = 0;
    entry.onmouseenter = () => light(name);
    entry.onmouseleave = () => light(inHand);
    entry.onclick = entry.onfocus = () => light((inHand = name));
  }

  return {
    /**
     * With no question, the first entry that has a mark is in hand.
     * @param {ShownQuestion | undefined} question
     */
    takeInHand(question) {
      asked = question;
      ofTheQuestion.replaceChildren();
      const radius = question?.numeralSize ? 0.75 * question.numeralSize + 8 : SPOT_RADIUS;
      for (const spot of question?.spots ?? []) ring(ofTheQuestion, spot, radius);
      inHand = question ? QUESTION : (data.entries.find((entry) => hasMark(entry.mark))?.mark ?? "");
      light(inHand);
    },
    spotInHand: () => (inHand === QUESTION ? asked.spots[0] : (data.faults[inHand]?.spot ?? data.spots[inHand]?.[0])),
  };
}
