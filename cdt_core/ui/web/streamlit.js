// All that our scripts need of Streamlit's own page. Any release may change these names.

const CONNECTION_STATE = "data-test-connection-state";
// Streamlit's own dialogs, and not the questions that the dashboard asks.
const CLOSE_OWN_DIALOG = '[data-testid="stDialog"]:not(:has([data-st-user-dialog])) button[aria-label="Close"]';

const streamlitApp = () => document.querySelector(`[${CONNECTION_STATE}]`);
const isConnected = () => streamlitApp()?.getAttribute(CONNECTION_STATE) === "CONNECTED";

/** @param {(connected: boolean) => void} listener Called when the connection is lost, and when it is back. */
function onConnectionChange(listener) {
  let wasConnected = isConnected();
  const observer = new MutationObserver(() => {
    if (isConnected() === wasConnected) return;
    wasConnected = isConnected();
    listener(wasConnected);
  });
  observer.observe(streamlitApp(), { attributeFilter: [CONNECTION_STATE] });
}

/**
 * Closes the "Connection error" dialog before it is painted. Streamlit then leaves it shut until the next loss.
 * Hiding it would not do, since it takes the focus and makes the rest of the page inert.
 * @param {() => boolean} isInTheWay
 */
function dismissConnectionError(isInTheWay) {
  const observer = new MutationObserver(() => {
    if (isConnected() || !isInTheWay()) return;
    /** @type {HTMLElement} */ (document.querySelector(CLOSE_OWN_DIALOG))?.click();
  });
  observer.observe(document.body, { childList: true, subtree: true });
}

/** @param {Event} event */
const isOnButton = ({ target }) => target instanceof Element && target.closest('[data-testid="stButton"] button') !== null;

/**
 * The key that ui/frame/widgets.py gave this box, or null if it is no box of text.
 * @param {Element} element
 */
function keyOfTextBox(element) {
  const box = element.closest('[data-testid="stTextInput"], [data-testid="stTextArea"]');
  return box?.closest('[class*="st-key-bound_"]')?.className.match(/st-key-(bound_\w+)/)[1] ?? null;
}

/**
 * The box on the page that has this one's label, if any.
 * @param {HTMLInputElement} box
 */
function textBoxLike(box) {
  const boxes = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(box.tagName)]);
  return boxes.find((other) => other.ariaLabel === box.ariaLabel && keyOfTextBox(other));
}

/**
 * React watches a box's own `value`, and would take text that was set through it for no change.
 * @param {HTMLInputElement} box
 * @param {string} text
 */
function typeInto(box, text) {
  Object.getOwnPropertyDescriptor(Object.getPrototypeOf(box), "value").set.call(box, text);
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {KeyboardEvent} event */
const sendsItsText = ({ key, target, ctrlKey, metaKey }) =>
  key === "Enter" && (target instanceof HTMLInputElement || ctrlKey || metaKey);

/** The name of its file in pages/. */
const pageInTheAddress = () => location.pathname.split("/").findLast(Boolean) ?? "";
