// Runs Python, and carries messages between it and the page.
import { bootPython, fetchData } from "../boot.js";

/** @param {object} message */
const post = (message) => postMessage(JSON.stringify(message));
/** @param {unknown} error */
const fail = (error) =>
  post({ type: "failed", cause: error instanceof Error ? error.message : `${error}` });

// The browser frees this lock when the worker dies, however that happens; the page waits for it.
const holdForEver = () => new Promise(() => post({ type: "alive" }));
navigator.locks?.request(self.name, holdForEver).catch(() => {}); // Denied along with storage.
addEventListener("unhandledrejection", (event) => fail(event.reason));

try {
  const pyodide = await bootPython((fraction) => post({ type: "progress", fraction }));
  const toPage = (/** @type {string} */ text) => postMessage(text);
  const receive = pyodide.pyimport("crownhead.app.browser").connect(toPage, fetchData);
  addEventListener("message", async ({ data: { text, bytes } }) => await receive(text, bytes));
  post({ type: "ready" });
} catch (error) {
  fail(error);
}
