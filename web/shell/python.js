// The page's end of the one worker. Requests wait here until they are answered, and each screen's
// state is stored as it changes, so a worker that dies is replaced with nothing lost.
import { saveFile } from "../ui/controls.js";
import { notify } from "../ui/notices.js";
import { embedded } from "./embedding.js";
import { HARDWARE, hardware } from "./hardware.js";
import { errorText, t } from "./i18n.js";
import { forNewWorker, keeping, savedText } from "./keeping.js";
import { onPreference } from "./preferences.js";

/**
 * @typedef {{id: number, screen: string, intent: string, args: object}} Request
 * @typedef {{request: Request, file?: File, resolve(value: any): void,
 *   reject(error: Refusal): void}} Waiting
 * @typedef {{state: "loading", fraction: number} | {state: "ready"}
 *   | {state: "failed", cause: string}} Status
 */

export class Refusal extends Error {
  /** @param {{code: string, values: Record<string, unknown>, trace?: string}} error */
  constructor({ code, values, trace }) {
    super(code);
    this.code = code;
    this.values = values;
    if (trace) console.error(trace);
  }
}

const MAX_RESTARTS_A_MINUTE = 3;

/** Dispatches "status" and "view", each with a `detail`. */
export const python = new EventTarget();

/** @type {Worker | undefined} */
let worker;
/** Those that the worker has asked for. @type {Set<Worker>} */
const threads = new Set();
let ready = false;
let lastId = 0;
/** @type {number[]} */
let restarts = [];
/** @type {Map<number, Waiting>} */
const waiting = new Map();
/** The screens whose saved state this worker has taken up. @type {Set<string>} */
const restored = new Set();
/** The last `open` answered, which a new worker must hear first. @type {Request | undefined} */
let shown;

/** @type {(name: string, detail: unknown) => void} */
const emit = (name, detail) => python.dispatchEvent(new CustomEvent(name, { detail }));

/** @param {Status} status */
function report(status) {
  ready = status.state === "ready";
  emit("status", status);
}

/** @param {{request: Request, file?: File}} job */
function post({ request, file }) {
  const saved = restored.has(request.screen) ? undefined : savedText(request.screen);
  worker?.postMessage({ text: JSON.stringify({ ...request, saved }), file });
}

function allowHardware() {
  document.documentElement.dataset.threads = `${hardware().threads}`;
  worker?.postMessage({ hardware: JSON.stringify(hardware()) });
}
onPreference((name) => ready && name in HARDWARE && allowHardware());

/** What the worker says, by type. @type {Record<string, (message: any) => void>} */
const handlers = {
  ...keeping,
  progress: ({ fraction }) => report({ state: "loading", fraction }),
  failed: ({ cause }) => died(cause),
  trouble: ({ error }) => showRefusal(new Refusal(error)),
  ready() {
    worker?.postMessage({ start: JSON.stringify(forNewWorker()), embedded });
    allowHardware();
    const backlog = [...waiting.values()]; // What is asked on hearing the news is posted at once.
    report({ state: "ready" });
    if (shown) post({ request: shown });
    for (const job of backlog) post(job);
  },
  file: ({ name, url }) => saveFile(name, url),
  event: ({ screen, event }) => emit(`event ${screen}`, event),
  view({ screen, seen, view }) {
    restored.add(screen);
    if (view.address && shown && shown.screen === screen) shown.args = { params: view.address };
    // The user has acted since a view from before their newest request: it is out of date.
    if (!isBusy(screen, seen)) emit("view", { screen, view });
  },
  answer({ id, value, error }) {
    const job = waiting.get(id);
    waiting.delete(id);
    if (error) job?.reject(new Refusal(error));
    else job?.resolve(value);
  },
};

export function startPython() {
  if (worker) return;
  restored.clear();
  report({ state: "loading", fraction: 0 });
  const name = `python ${Math.random()}`;
  const started = new Worker(new URL("./worker.js", import.meta.url), { type: "module", name });
  const lost = (/** @type {string} */ cause) => worker === started && died(cause);
  worker = started;
  started.onerror = (event) => lost(event.message || t("engine.noWorker"));
  started.onmessage = ({ data }) => {
    if (typeof data !== "string") return worker === started && lendThread(data);
    const message = JSON.parse(data);
    if (message.type === "alive") navigator.locks.request(name, () => lost(t("engine.stopped")));
    else if (worker === started) {
      const request = waiting.get(message.seen)?.request;
      if (request?.intent === "open") shown = { ...request };
      handlers[message.type](message);
    }
  };
}

/** @param {MessagePort} port which holds the thread's job */
function lendThread(port) {
  const script = new URL("./threads.js", import.meta.url);
  const thread = new Worker(script, { type: "module", name: "kernel" });
  threads.add(thread);
  thread.onmessage = thread.onerror = (/** @type {Event} */ event) => {
    event.preventDefault(); // Python hears of a failure by itself.
    endThread(thread);
  };
  thread.postMessage(port, [port]);
}

/** @param {Worker} thread */
function endThread(thread) {
  thread.terminate();
  threads.delete(thread);
}

function endPython() {
  threads.forEach(endThread);
  worker?.terminate();
  worker = undefined;
}

// No history leads back to a page that is reloaded. Yet when the reload isolates the tab, Chromium
// keeps the old page in its old process, workers and all.
addEventListener("pageswap", (/** @type {any} */ { activation }) => {
  if (activation?.navigationType === "reload") endPython();
});

/** @param {string} cause */
function died(cause) {
  endPython();
  restarts = [...restarts, Date.now()].filter((time) => time > Date.now() - 60_000);
  if (ready && restarts.length <= MAX_RESTARTS_A_MINUTE) return startPython();
  // The oldest request may be what kills the worker: a retry must not send it again.
  const [suspect] = ready ? waiting.keys() : [];
  handlers.answer({ id: suspect, error: { code: "unexpected", values: { cause } } });
  report({ state: "failed", cause });
}

/** @param {string} screen @param {number} since counts only the requests after this one */
export function isBusy(screen, since = 0) {
  const requests = [...waiting.values()].map(({ request }) => request);
  return requests.some((request) => request.screen === screen && request.id > since);
}

/** @param {Refusal} refusal */
function showRefusal(refusal) {
  notify(errorText(refusal), { kind: "error" });
}

/** @param {string} screen */
export function connect(screen) {
  /** @type {(intent: string, args?: object, file?: File) => Promise<any>} */
  const ask = (intent, args = {}, file = undefined) =>
    new Promise((resolve, reject) => {
      const job = { request: { id: ++lastId, screen, intent, args }, file, resolve, reject };
      waiting.set(lastId, job);
      if (ready) post(job);
    });
  /** @type {typeof ask} */
  const send = (...request) => ask(...request).catch(showRefusal);
  /** Hears what the screen emits. @param {(event: any) => unknown} listener */
  const listen = (listener) =>
    python.addEventListener(`event ${screen}`, (event) =>
      listener(/** @type {CustomEvent} */ (event).detail),
    );
  return { ask, send, listen };
}
