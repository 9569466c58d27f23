// Chromium lets 60 MB of discarded elements, styles and layouts gather before it collects them.
import { python } from "./python.js";

const VIEWS_A_COLLECTION = 25;
/** More than V8 lets buffers grow by between two collections. Untouched, it takes no memory. */
const BAIT_BYTES = 128 << 20;

/** A page cannot ask for a collection, but a large buffer starts one, which runs in small steps. */
function startCollection() {
  try {
    // Freed at once: if it survived this collection, it would put off the next.
    /** @type {any} */ (new ArrayBuffer(BAIT_BYTES)).transfer(0);
  } catch {
    // An older version, or no addresses to spare: the browser collects in its own time.
  }
}

const isChromium = "memory" in performance;
let views = 0;
python.addEventListener("view", () => {
  if (isChromium && ++views % VIEWS_A_COLLECTION === 0) startCollection();
});
