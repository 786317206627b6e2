// One question at a time, with its ink enlarged.

const MIN_INSET_PX = 110;
const INSET_IN_NUMERALS = 2;
const TIP_RING_PX = 30;
const MAX_LARGE_LABEL = 3;
const OTHER_VALUES = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15", "?"];

/**
 * @param {SVGSVGElement} inset
 * @param {ShownQuestion} question
 * @param {EditorData} data
 */
function showInk(inset, question, data) {
  const { numeralSize } = question;
  const spots = [...question.spots, ...question.around];
  inset.replaceChildren();
  inset.toggleAttribute("hidden", !spots.length);
  if (!spots.length) return;
  const [xs, ys] = [spots.map(({ x }) => x), spots.map(({ y }) => y)];
  const middleOf = (values) => (Math.min(...values) + Math.max(...values)) / 2;
  const spanOf = (values) => Math.max(...values) - Math.min(...values);
  const side = Math.max(spanOf(xs), spanOf(ys)) + Math.max(MIN_INSET_PX, INSET_IN_NUMERALS * numeralSize);
  inset.setAttribute("viewBox", `${middleOf(xs) - side / 2} ${middleOf(ys) - side / 2} ${side} ${side}`);
  element(inset, "image", { href: data.picture, width: data.size, height: data.size });
  // A crowded dial has neighbours in the inset too.
  for (const { x, y } of question.spots) element(inset, "circle", { cx: x, cy: y, r: 0.75 * numeralSize || TIP_RING_PX });
}

/**
 * @param {HTMLElement} card
 * @param {EditorData} data
 * @param {{skipped: Set<string>, answering: boolean}} state
 * @param {(message: object) => void} send
 * @param {(question: ShownQuestion | undefined) => void} onAsked
 */
function ask(card, data, state, send, onAsked) {
  const { questions } = data;
  if (questions.every(({ key }) => state.skipped.has(key))) state.skipped.clear();
  const question = questions.find(({ key }) => !state.skipped.has(key));
  card.hidden = !question;
  onAsked(question);
  if (!question) return;

  const find = (selector) => card.querySelector(selector);
  const answers = find("[data-part=answers]");
  function newButton(label, onclick) {
    const className = label.length > MAX_LARGE_LABEL ? "wordy" : "";
    return Object.assign(document.createElement("button"), { textContent: label, className, onclick });
  }
  function answerButton({ key, label }) {
    return newButton(label, () => {
      state.answering = true;
      send({ kind: "answer", question: question.key, answer: key });
    });
  }
  function offerOtherValues() {
    answers.replaceChildren(...OTHER_VALUES.map((key) => answerButton({ key, label: key })));
    answers.classList.add("many");
    answers.firstChild.focus({ preventScroll: true });
  }

  showInk(find("svg"), question, data);
  find("h2").textContent = question.text;
  const count = `Question ${questions.indexOf(question) + 1} of ${questions.length}.`;
  find("[data-part=count]").textContent = question.decisive ? `${count} Pass or fail may depend on it.` : count;
  answers.classList.remove("many");
  answers.replaceChildren(...question.answers.map(answerButton));
  if (question.numeralSize) answers.append(newButton("Other…", offerOtherValues));
  find("[data-action=skip]").hidden = questions.length < 2;
  find("[data-action=skip]").onclick = () => {
    state.skipped.add(question.key);
    ask(card, data, state, send, onAsked);
  };
  // On the card and not on an answer, so that a key that is held down answers nothing. Tab reaches the answers.
  if (state.answering) card.focus({ preventScroll: true });
  state.answering = false;
}
