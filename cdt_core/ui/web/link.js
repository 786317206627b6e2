// The tab's token, and its one outbox. The other components send through `window.cdt.send`.

const RESEND_MS = 2000;
const PAUSE_MS = { details: 250, strokes: 50 };
// After a reload, the last page's lock is released at once. A duplicated tab's original never lets go.
const LOCK_WAIT_MS = 1500;
const CONNECTION = "data-test-connection-state";

const randomHex = () => [...crypto.getRandomValues(new Uint32Array(8))].map((word) => word.toString(16)).join("");

function hold(token) {
  return new Promise((resolve) =>
    navigator.locks
      .request(token, { signal: AbortSignal.timeout(LOCK_WAIT_MS) }, () => (resolve(true), new Promise(() => {})))
      .catch(() => resolve(false)),
  );
}

// Duplicating a tab copies its sessionStorage, so a token counts only if no living page holds it.
async function claimToken() {
  const stored = sessionStorage.getItem("cdt-token");
  // Plain HTTP has no locks. There, only a reload shows that this is the same tab.
  const reloaded = performance.getEntriesByType("navigation")[0].type === "reload";
  if (stored && (navigator.locks ? await hold(stored) : reloaded)) return stored;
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

async function saveFile({ name, type, size, base64, url }, token) {
  const bytes = url ? await fetchFile(url, size, token) : Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function createLink() {
  const [token, pageLoad] = [claimToken(), randomHex()];
  const savedFiles = new Set();
  let [count, timer] = [0, null];
  const link = { outbox: [], recordings: {}, server: {}, trigger: null };

  // As YYYY-MM-DD, where the test is taken. The server may be in another time zone.
  link.today = () => {
    const now = new Date();
    return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())).toISOString().slice(0, 10);
  };

  link.post = async () => {
    const identity = { token: await token, page_load: pageLoad, had_work: "cdt-had-work" in sessionStorage };
    clearTimeout(timer);
    if (!link.outbox.length && !link.server.asking) return;
    timer = setTimeout(link.post, RESEND_MS);
    link.trigger("post", { ...identity, messages: link.outbox });
  };

  // A `draft` is replaced by the next message of its kind, and waits for a pause.
  link.send = (message, draft = false) => {
    const last = link.outbox.at(-1);
    if (last?.draft && ["kind", "to", "pad"].every((field) => last[field] === message[field])) link.outbox.pop();
    link.outbox.push({ ...structuredClone(message), draft, number: ++count });
    clearTimeout(timer);
    timer = setTimeout(link.post, draft ? PAUSE_MS[message.kind] : 0);
  };

  link.hear = (server) => {
    link.server = server;
    if (server.asking) return link.post();
    const [handledLoad, handledNumber] = server.handled;
    if (handledLoad === pageLoad) link.outbox = link.outbox.filter((message) => message.number > handledNumber);
    if (server.hasWork) sessionStorage.setItem("cdt-had-work", "");
    else sessionStorage.removeItem("cdt-had-work");
    for (const [name, recording] of Object.entries(link.recordings)) {
      if (recording.id !== server.clock) delete link.recordings[name];
    }
    for (const file of server.files.filter(({ id }) => !savedFiles.has(id))) {
      savedFiles.add(file.id);
      const report = (kind) => () => link.send({ kind, to: file.id });
      saveFile(file, token).then(report("arrived"), report("not_arrived"));
    }
  };

  // Streamlit reconnects without running the page again, which would leave work that is gone on the screen.
  const app = document.querySelector(`[${CONNECTION}]`);
  const askIfConnected = () => app.getAttribute(CONNECTION) === "CONNECTED" && link.send({ kind: "reconnected" });
  new MutationObserver(askIfConnected).observe(app, { attributeFilter: [CONNECTION] });

  addEventListener("beforeunload", (event) => {
    if (link.outbox.length) link.post();
    if (link.server.unsaved || link.outbox.length) event.preventDefault();
  });
  // Whatever is pressed next must come after what was typed or drawn.
  for (const type of ["pointerdown", "focusout"]) addEventListener(type, () => link.outbox.at(-1)?.draft && link.post(), true);
  // Streamlit drops a post that the server has not begun on when a press comes. Sent now, it travels with the press.
  addEventListener("click", ({ target }) => link.outbox.length && target.closest("button, input") && link.post(), true);
  return link;
}

export default function ({ data, setTriggerValue }) {
  window.cdt ??= createLink();
  window.cdt.trigger = setTriggerValue;
  window.cdt.hear(data);
}
