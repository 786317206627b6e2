// The tab's token, and its one outbox. The other components send through `window.cdt.send`.

const RESEND_MS = 2000;
const PAUSE_MS = { details: 250, strokes: 50 };
// After a reload, the last page's lock is released at once. A duplicated tab's original never lets go.
const LOCK_WAIT_MS = 1500;
// While one of these is on the screen, nothing may cover it.
const DRAWING_PLACES = '.st-key-patient_view, [class*="st-key-pad_"]';

const randomHex = () => [...crypto.getRandomValues(new Uint32Array(8))].map((word) => word.toString(16)).join("");

function hold(token) {
  return new Promise((resolve) =>
    navigator.locks
      .request(token, { signal: AbortSignal.timeout(LOCK_WAIT_MS) }, () => (resolve(true), new Promise(() => {})))
      .catch(() => resolve(false)),
  );
}

// Duplicating a tab copies its sessionStorage, so a token counts only if no living page holds it.
/** @param {Outbox} outbox */
async function claimToken(outbox) {
  const stored = sessionStorage.getItem("cdt-token");
  // Plain HTTP has no locks. There, only a reload shows that this is the same tab.
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const reloaded = navigation.type === "reload";
  if (stored && (navigator.locks ? await hold(stored) : reloaded)) return stored;
  outbox.disownStrokes();
  const token = randomHex();
  if (navigator.locks) await hold(token);
  sessionStorage.setItem("cdt-token", token);
  sessionStorage.removeItem("cdt-had-work");
  return token;
}

async function fetchFile(url, size, token) {
  const response = await fetch(url, { redirect: "error", cache: "no-store", headers: { "X-Cdt-Token": await token } });
  const blob = await response.blob();
  // Once a login has expired, a proxy may answer with its own page and call that a success.
  if (!response.ok || blob.size !== size) throw new Error("This is not the whole file.");
  return blob;
}

/**
 * @param {DeliveredFile} file
 * @param {Promise<string>} token
 */
async function saveFile({ name, type, size, base64, url }, token) {
  const bytes = url ? await fetchFile(url, size, token) : Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function createTransport() {
  const outbox = new Outbox(sessionStorage, randomHex());
  const token = claimToken(outbox);
  const savedFiles = new Set();
  let timer = null;
  /** @type {Transport} */
  const transport = {
    get outbox() {
      return outbox.messages;
    },
    get connected() {
      return isConnected();
    },
    recordings: {},
    server: {},
  };

  async function identify() {
    const own = await token;
    return { token: own, page_load: outbox.pageLoad, had_work: "cdt-had-work" in sessionStorage || outbox.holdsStrokes() };
  }

  // Those of another encounter are dropped. Outside the patient view, a sheet takes ink again once its Done is heard.
  function reviewRecordings() {
    for (const [name, recording] of Object.entries(transport.recordings)) {
      if (recording.id !== transport.server.encounter) delete transport.recordings[name];
      else if (!transport.server.patientView && !outbox.holdsStrokes()) recording.done = false;
    }
  }

  // As YYYY-MM-DD, where the test is taken. The server may be in another time zone.
  transport.today = () => {
    const now = new Date();
    return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())).toISOString().slice(0, 10);
  };

  transport.post = async () => {
    const identity = await identify();
    clearTimeout(timer);
    if (!isConnected()) {
      // A state goes with whatever Streamlit first sends when it is back. The server may have forgotten the tab by then.
      transport.setState("greeting", { ...identity, messages: [{ kind: "reconnected", number: 0 }] });
      return;
    }
    if (!transport.outbox.length && !transport.server.asking) return;
    timer = setTimeout(transport.post, RESEND_MS);
    transport.trigger("post", { ...identity, messages: transport.outbox });
  };

  // A `draft` is replaced by the next message of its kind, and waits for a pause.
  transport.send = (message, draft = false) => {
    outbox.add(message, draft);
    clearTimeout(timer);
    timer = setTimeout(transport.post, draft ? PAUSE_MS[message.kind] : 0);
  };

  transport.hear = (server) => {
    transport.server = server;
    if (server.asking) return transport.post();
    outbox.acknowledge(server.handled);
    if (server.hasWork) sessionStorage.setItem("cdt-had-work", "");
    else sessionStorage.removeItem("cdt-had-work");
    reviewRecordings();
    for (const file of server.files.filter(({ id }) => !savedFiles.has(id))) {
      savedFiles.add(file.id);
      const report = (kind) => () => transport.send({ kind, to: file.id });
      saveFile(file, token).then(report("arrived"), report("not_arrived"));
    }
  };

  onConnectionChange((connected) => {
    dispatchEvent(new Event(CONNECTION_CHANGED));
    // Streamlit reconnects without running the page again, which would leave work that is gone on the screen.
    if (connected) transport.send({ kind: "reconnected" });
    else transport.post();
  });
  dismissConnectionError(() => [...document.querySelectorAll(DRAWING_PLACES)].some((place) => place.clientWidth));

  addEventListener("beforeunload", (event) => {
    if (transport.outbox.length) transport.post();
    if (transport.server.unsaved || transport.outbox.length) event.preventDefault();
  });
  // Whatever is pressed next must come after what was typed or drawn.
  for (const type of ["pointerdown", "focusout"]) addEventListener(type, () => transport.outbox.at(-1)?.draft && transport.post(), true);
  // Streamlit drops a post that the server has not begun on when a press comes. Sent now, it travels with the press.
  const isPress = (event) => event.target.closest("button, input");
  addEventListener("click", (event) => transport.outbox.length && isPress(event) && transport.post(), true);
  // The second half of a double click would give a second file, or press whatever has taken the button's place.
  addEventListener("click", (event) => event.detail > 1 && isOnButton(event) && event.stopPropagation(), true);
  const sendTheLink = () => {
    const query = Object.fromEntries(new URLSearchParams(location.search));
    if (location.search) transport.send({ kind: "link", page: pageInTheAddress(), query });
  };
  sendTheLink();
  addEventListener("popstate", sendTheLink);
  carryTextOverReloads(transport);
  carryTypingOverReplacements(transport);
  return transport;
}

/** @param {Mount<ServerAnswer>} mount */
export default function ({ data, setTriggerValue, setStateValue }) {
  window.cdt ??= createTransport();
  window.cdt.trigger = setTriggerValue;
  window.cdt.setState = setStateValue;
  window.cdt.hear(data);
}
