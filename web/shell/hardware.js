// How much of the device the engine may use.
import { embedded } from "./embedding.js";
import { preference } from "./preferences.js";

const cores = navigator.hardwareConcurrency || 1;
const MOST_BY_DEFAULT = 8;
/** Where there are cores to spare, one is left for drawing the page. */
const usual = Math.min(cores > 2 ? cores - 1 : cores, MOST_BY_DEFAULT);

/**
 * Threads need a shared memory, and that needs headers which only our service worker adds.
 * WebKit can call a page isolated, and still have none.
 */
export const hasThreads = crossOriginIsolated && "SharedArrayBuffer" in globalThis && !embedded;

/** Each setting's choices, and its default. The memory is the hash table's, in megabytes. */
export const HARDWARE = {
  threads: {
    choices: [...new Set([1, 2, 4, usual, Math.min(cores, 32)])]
      .filter((count) => count <= cores)
      .sort((a, b) => a - b),
    usual,
  },
  memory: { choices: [16, 32, 128, 512], usual: 32 },
};

/** @param {keyof typeof HARDWARE} name */
export function chosenAmount(name) {
  const { choices, usual } = HARDWARE[name];
  return choices.find((amount) => amount === Number(preference(name, 0))) ?? usual;
}

/** @returns {import("../views.js").Hardware} */
export const hardware = () => ({
  threads: hasThreads ? chosenAmount("threads") : 1,
  memory: chosenAmount("memory"),
});
