// A box of Streamlit's sends its text only when it is left, or on Enter. These keep what was typed before that.

const LEFT_IN_A_BOX_KEY = "cdt-left-in-a-box";

/**
 * The next page of this tab sends what was still in the box.
 * @param {Transport} transport
 */
function carryTextOverReloads(transport) {
  const left = JSON.parse(sessionStorage.getItem(LEFT_IN_A_BOX_KEY));
  sessionStorage.removeItem(LEFT_IN_A_BOX_KEY);
  if (left) transport.send({ kind: "left_in_a_box", ...left });
  /** @type {HTMLInputElement | null} */
  let lastTypedIn = null;
  addEventListener("input", ({ target }) => (lastTypedIn = /** @type {HTMLInputElement} */ (target)), true);
  addEventListener("pagehide", () => {
    const key = lastTypedIn?.isConnected && keyOfTextBox(lastTypedIn);
    if (key) sessionStorage.setItem(LEFT_IN_A_BOX_KEY, JSON.stringify({ to: key, text: lastTypedIn.value }));
  });
}

/**
 * The server gives a box new text by replacing it, as it does the instruction after a change of time. The user may
 * already be in it, so the new box takes over the focus and whatever has not been sent.
 * @param {Transport} transport
 */
function carryTypingOverReplacements(transport) {
  /** @type {{box: HTMLInputElement, encounter: string, unsent: boolean} | null} */
  let typing = null;

  function follow({ target }) {
    if (target === typing?.box) return;
    typing = keyOfTextBox(target) ? { box: target, encounter: transport.server.encounter, unsent: false } : null;
  }

  function takeOver() {
    if (!typing || typing.box.isConnected) return;
    const { box, encounter, unsent } = typing;
    const successor = textBoxLike(box);
    if (!successor) return;
    typing = null;
    if (encounter !== transport.server.encounter) return;
    successor.focus({ preventScroll: true });
    if (unsent) typeInto(successor, box.value);
    const caret = unsent ? box.selectionStart : successor.value.length;
    successor.setSelectionRange(caret, caret);
  }

  addEventListener("focusin", follow, true);
  addEventListener("pointerdown", ({ target }) => target !== typing?.box && (typing = null), true);
  addEventListener("input", ({ target }) => target === typing?.box && (typing.unsent = true), true);
  addEventListener("keydown", (event) => typing && sendsItsText(event) && (typing.unsent = false), true);
  new MutationObserver(takeOver).observe(document.body, { childList: true, subtree: true });
}
