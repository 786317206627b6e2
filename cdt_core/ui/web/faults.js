// Adding a fault from the list, or in the clinician's own words.

/**
 * @param {HTMLFormElement} form
 * @param {EditorData["choices"]} choices
 * @param {(message: object) => void} send
 * @param {(isBegun: boolean) => void} onChange
 * @param {() => void} close
 */
function offerFaults(form, { listed, scores }, send, onChange, close) {
  const find = (selector) => form.querySelector(selector);
  const [fault, words, score, numerals, alert] = ["#fault", "#words", "#gravity", "fieldset", "[role=alert]"].map(find);
  const chosen = () => listed.find(({ key }) => key === fault.value);
  const inOwnWords = () => fault.value === "own";

  function showFields() {
    numerals.hidden = !chosen()?.needsNumerals;
    find("[data-part=own]").hidden = !inOwnWords();
    alert.hidden = true;
    onChange(Boolean(fault.value));
  }

  function whatIsLacking(ticked) {
    if (!fault.value) return "Choose a fault.";
    if (!numerals.hidden && !ticked.length) return "Tick the numerals.";
    if (inOwnWords() && !words.value.trim()) return "Say what the fault is.";
    return inOwnWords() && !score.value ? "Say which score the clock can have at best." : "";
  }

  if (!numerals.querySelector("input")) {
    fault.append(...listed.map(({ key, label }) => new Option(label, key)), new Option("In my own words…", "own"));
    score.append(...Object.entries(scores).map(([value, label]) => new Option(label, value)));
    for (let value = 1; value <= 12; value++) {
      const label = numerals.appendChild(document.createElement("label"));
      label.append(Object.assign(document.createElement("input"), { type: "checkbox", value }), String(value));
    }
    showFields();
  }
  form.oninput = showFields;
  // Streamlit and the editor would take what is typed here for their own shortcuts.
  form.onkeydown = form.onkeyup = (event) => event.stopPropagation();
  const done = () => (form.reset(), showFields(), close());
  find("[data-action=cancel]").onclick = done;
  form.onsubmit = (event) => {
    event.preventDefault();
    const ticked = numerals.hidden ? [] : [...numerals.querySelectorAll(":checked")].map(({ value }) => Number(value));
    alert.textContent = whatIsLacking(ticked);
    alert.hidden = !alert.textContent;
    if (alert.textContent) return;
    send({ kind: "add_fault", listed: fault.value, numerals: ticked, words: words.value, score: Number(score.value) });
    done();
  };
}
