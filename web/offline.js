// The page's side of the service worker.
import { t } from "./shell/i18n.js";
import { notify } from "./ui/notices.js";

/** On a first visit, the first search has the connection to itself for this long. */
const HEAD_START_MS = 2000;

/**
 * @param {ServiceWorker} worker
 * @param {"keepEverything" | "missing" | "takeOverIfAlone"} request
 * @param {unknown} [argument]
 * @returns {Promise<any>} undefined if the worker failed
 */
function ask(worker, request, argument) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage([request, argument], [port2]);
  return new Promise((resolve) => {
    port1.onmessage = (event) => resolve(event.data);
  });
}

/** The rule sets that this page has shown. @type {Set<string>} */
const ruleSets = new Set();
/** Does nothing until there is a service worker. */
let keepChosen = async () => {};

/** @param {string} name of a rule set, whose files are to be on this device from now on */
export function keepRules(name) {
  if (ruleSets.has(name)) return;
  ruleSets.add(name);
  keepChosen();
}

/** Undefined where storage is denied. */
async function register() {
  try {
    return await navigator.serviceWorker.register(new URL("../service-worker.js", import.meta.url));
  } catch {
    return undefined;
  }
}

/**
 * Stores the site on this device. Reports "ready" once all of it is there, "fetching" while a
 * newly chosen rule set is not, and "update" when a new version is. That one starts after the
 * last tab closes, or on `applyUpdate`.
 * @param {(state: "fetching" | "ready" | "update") => void} onChange
 */
export async function keepOffline(onChange) {
  if (!navigator.serviceWorker) return; // Without HTTPS the site works online only.
  if (!navigator.serviceWorker.controller) {
    await new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
  }
  const registration = await register();
  if (!registration) return;

  const reportUpdate = () => {
    if (registration.waiting && registration.active) onChange("update");
  };
  const watchInstall = () =>
    registration.installing?.addEventListener("statechange", (event) => {
      if (event.target === registration.waiting) reportUpdate();
    });
  registration.addEventListener("updatefound", watchInstall);
  watchInstall();
  // A download that the connection cut short goes on from where it was.
  addEventListener("online", async () => (await register())?.update().catch(() => {}));

  await navigator.serviceWorker.ready;
  /** @param {"fetching" | "ready"} state */
  const report = (state) => {
    document.documentElement.dataset.offline = state;
    onChange(state);
  };
  keepChosen = async () => {
    const chosen = [...ruleSets];
    report("fetching");
    // A version that is yet to take over has made its list of files already.
    const { active, waiting, installing } = registration;
    for (const next of [waiting, installing]) if (next) ask(next, "keepEverything", chosen);
    const isKept = active && (await ask(active, "keepEverything", chosen));
    if (isKept && chosen.length === ruleSets.size) report("ready");
  };
  addEventListener("online", keepChosen);
  await keepChosen();
  reportUpdate();
}

/** @returns {Promise<string[] | undefined>} the site's files that are not yet on this device */
export async function missingFiles() {
  const worker = navigator.serviceWorker?.controller;
  return worker ? ask(worker, "missing") : undefined;
}

/** Reloads into the waiting version, or says that other tabs must close first. */
export async function applyUpdate() {
  const waiting = (await navigator.serviceWorker.getRegistration())?.waiting;
  if (waiting) {
    const replaced = new Promise((resolve) => {
      navigator.serviceWorker.addEventListener("controllerchange", resolve);
    });
    if (!(await ask(waiting, "takeOverIfAlone"))) {
      notify(t("offline.otherTabs"));
      return;
    }
    await replaced;
  }
  location.reload();
}
