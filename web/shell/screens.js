// Loads each screen on first use, and keeps it: coming back to one costs nothing.
import { h, loadStyles } from "../ui/dom.js";
import { onReword } from "./i18n.js";
import { connect, isBusy } from "./python.js";

/**
 * @typedef {{root: HTMLElement} & ReturnType<typeof connect>} Context
 *
 * @typedef {object} Screen
 * @property {(view: any) => void} draw
 * @property {(params: Record<string, string>) => unknown} [open] runs before Python answers
 * @property {() => void} [reword] words the screen anew while there is no view to draw
 * @property {() => void} [close]
 * @property {() => boolean | Promise<boolean>} [mayLeave]
 *
 * @typedef {{name: string, root: HTMLElement, screen: Screen, view?: any}} Mounted
 */

/** @type {Map<string, Promise<Mounted>>} */
const loading = new Map();
/** @type {Map<string, Mounted>} */
const mounted = new Map();

/** @param {string} name */
async function mount(name) {
  const styled = loadStyles(new URL(`../${name}/screen.css`, import.meta.url));
  const [module] = await Promise.all([import(`../${name}/screen.js`), styled]);
  const root = h("div", { "data-screen": name });
  const entry = { name, root, screen: await module.mount({ root, ...connect(name) }) };
  mounted.set(name, entry);
  return entry;
}

/** @param {string} name */
export function loadScreen(name) {
  const screen = loading.get(name) ?? mount(name);
  loading.set(name, screen);
  screen.catch(() => loading.delete(name));
  return screen;
}

/**
 * @param {string} name
 * @param {unknown} view
 */
export function drawScreen(name, view) {
  const entry = mounted.get(name);
  if (!entry) return;
  entry.view = view;
  entry.screen.draw(view);
}

onReword(() => {
  for (const { name, root, screen, view } of mounted.values()) {
    if (!root.isConnected) continue;
    if (view && !isBusy(name)) screen.draw(view);
    else screen.reword?.();
  }
});
