// Runs Python, and carries messages between it and the page.
import { bootPython, fetchData } from "../boot.js";
import { collectInWorker, collectSoon } from "./garbage.js";
import * as leftovers from "./leftovers.js";
import * as store from "./store.js";
import { startThread } from "./threads.js";

Object.assign(globalThis, { collectSoon, startThread }); // For crownhead.compiler.browser.

/** @param {object} message */
const post = (message) => postMessage(JSON.stringify(message));
/** @param {unknown} error */
const fail = (error) =>
  post({ type: "failed", cause: error instanceof Error ? error.message : `${error}` });

// The browser frees this lock when the worker dies, however that happens; the page waits for it.
const holdForEver = () => new Promise(() => post({ type: "alive" }));
navigator.locks?.request(self.name, holdForEver).catch(() => {}); // Denied along with storage.
addEventListener("unhandledrejection", (event) => fail(event.reason));

const PROGRESS_MS = 150; // Each report is painted, by a processor that Python is waiting for.
let due = 0;
/** @param {number} fraction */
function showProgress(fraction) {
  if (performance.now() < due && fraction < 1) return;
  due = performance.now() + PROGRESS_MS;
  post({ type: "progress", fraction });
}

async function boot() {
  const [pyodide, hasLeftovers] = await Promise.all([bootPython(showProgress), leftovers.exist()]);
  const { connect } = pyodide.pyimport("crownhead.app.browser");
  const toPage = (/** @type {string} */ text) => postMessage(text);
  const storage = hasLeftovers ? [store, leftovers] : [store];
  /** @type {{receive(text: string, file?: File): Promise<void>, allow(text: string): void}} */
  let app;
  addEventListener("message", async ({ data: { start, embedded, hardware, text, file } }) => {
    if (start) app = connect(toPage, fetchData, start, ...(embedded ? [] : storage));
    else if (hardware) app.allow(hardware);
    else await app.receive(text, file);
  });
  post({ type: "ready" });
}

collectInWorker();
boot().catch(fail);
