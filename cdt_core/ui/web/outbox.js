// The numbered messages that the server has yet to acknowledge.
// Strokes cannot be made again, so they also wait in the tab's own storage, and outlast a reload.

const UNSENT_KEY = "cdt-unsent-strokes";

/** @param {Message} message */
const isStrokes = (message) => message.kind === "strokes";

class Outbox {
  /**
   * @param {Storage} storage
   * @param {string} pageLoad Names this run of numbers. Strokes from before a reload carry their own run on, by which
   *   the server knows any that it has already taken.
   */
  constructor(storage, pageLoad) {
    const kept = JSON.parse(storage.getItem(UNSENT_KEY)) ?? { pageLoad, count: 0, messages: [] };
    this.storage = storage;
    /** @type {string} */
    this.pageLoad = kept.pageLoad;
    /** @type {number} */
    this.count = kept.count;
    /** @type {Message[]} */
    this.messages = kept.messages;
  }

  /**
   * @param {Message} message
   * @param {boolean} draft A draft is replaced by the next message, if that is of the same kind and for the same thing.
   */
  add(message, draft) {
    const last = this.messages.at(-1);
    if (last?.draft && ["kind", "to", "pad"].every((field) => last[field] === message[field])) this.messages.pop();
    this.count += 1;
    this.messages.push({ ...structuredClone(message), draft, number: this.count });
    this.#keepStrokes();
  }

  /** @param {[string, number]} handled The last message that the server has acted on. */
  acknowledge([pageLoad, number]) {
    if (pageLoad !== this.pageLoad) return;
    this.messages = this.messages.filter((message) => message.number > number);
    this.#keepStrokes();
  }

  holdsStrokes() {
    return this.messages.some(isStrokes);
  }

  /** For a duplicated tab, whose storage came with its original's strokes in it. */
  disownStrokes() {
    this.messages = this.messages.filter((message) => !isStrokes(message));
    this.#keepStrokes();
  }

  #keepStrokes() {
    // An older copy must not stay if this one does not fit: its count would give two messages one number.
    this.storage.removeItem(UNSENT_KEY);
    if (!this.holdsStrokes()) return;
    const kept = { pageLoad: this.pageLoad, count: this.count, messages: this.messages.filter(isStrokes) };
    try {
      this.storage.setItem(UNSENT_KEY, JSON.stringify(kept));
    } catch (error) {
      // They are still sent from memory, and the browser asks before a reload.
      console.warn("The unsent strokes do not fit in this tab's storage.", error);
    }
  }
}
