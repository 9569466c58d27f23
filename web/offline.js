// The page's side of the service worker.

/**
 * @param {ServiceWorker} worker
 * @param {"keep everything" | "take over"} request
 * @returns {Promise<boolean>} whether the worker did it
 */
function ask(worker, request) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(request, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = (event) => resolve(event.data);
  });
}

/** Undefined without HTTPS, or where storage is denied. The site then works online only. */
async function register() {
  try {
    return await navigator.serviceWorker.register(new URL("../service-worker.js", import.meta.url));
  } catch {
    return undefined;
  }
}

/**
 * Stores the site on this device. Reports "ready" once all of it is there, and "update" when a
 * new version is too. That one starts after the last tab closes, or on `applyUpdate`.
 * @param {(state: "ready" | "update") => void} onChange
 */
export async function keepOffline(onChange) {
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

  const { active } = await navigator.serviceWorker.ready;
  if (active && (await ask(active, "keep everything"))) {
    document.documentElement.dataset.offline = "ready";
    onChange("ready");
  }
  reportUpdate();
}

/** Reloads into the waiting version. Returns false, and does nothing, while other tabs are open. */
export async function applyUpdate() {
  const waiting = (await navigator.serviceWorker.getRegistration())?.waiting;
  if (waiting && !(await ask(waiting, "take over"))) return false;
  location.reload();
  return true;
}
