// Chromium lets 60 MB of garbage gather in the page, and as much in a worker, before it collects.

const PAGE_VIEWS = 12;
const WORKER_REQUESTS = 100;
/** Time for the threads of a discarded memory to end. */
const SOON_MS = 200;
/** More than V8 lets buffers grow by between two collections. Untouched, it takes no memory. */
const BAIT_BYTES = 128 << 20;

/** A page cannot ask for a collection, but a large buffer starts one, which runs in small steps. */
function startCollection() {
  const isChromium = "userAgentData" in navigator;
  if (!isChromium) return;
  try {
    // Freed at once: if it survived this collection, it would put off the next.
    /** @type {any} */ (new ArrayBuffer(BAIT_BYTES)).transfer(0);
  } catch {
    // An older version, or no addresses to spare: the browser collects in its own time.
  }
}

/** @type {(target: EventTarget, type: string, events: number) => void} */
function collectEvery(target, type, events) {
  let count = 0;
  target.addEventListener(type, () => {
    if (++count % events === 0) startCollection();
  });
}

/** @param {EventTarget} python */
export const collectInPage = (python) => collectEvery(python, "view", PAGE_VIEWS);

export const collectInWorker = () => collectEvery(self, "message", WORKER_REQUESTS);

export const collectSoon = () => setTimeout(startCollection, SOON_MS);
