// Goes between screens without leaving the page, so Python boots only once.
import { ruleSet } from "../board/rules.js";
import { notify } from "../ui/notices.js";
import { meetRules } from "../ui/rules.js";
import { embedded } from "./embedding.js";
import { t, translate } from "./i18n.js";
import { connect, python } from "./python.js";
import { href, routeOf } from "./routes.js";
import { drawScreen, loadScreen } from "./screens.js";

/** @type {import("./screens.js").Mounted | undefined} */
let current;
let currentAddress = "";
let visits = 0;
/** @type {(name: string, root: HTMLElement) => void} */
let present;

/**
 * @param {string} name
 * @param {Record<string, string | number>} [params]
 */
export function go(name, params) {
  return visit(href(name, params), "pushState");
}

/**
 * @param {string} address
 * @param {"pushState" | "replaceState"} record
 */
async function visit(address, record) {
  const route = routeOf(address);
  if (!route) return;
  const { name, params } = route;
  // A frame stays what its host embedded.
  if (embedded && current && name !== current.name) return void open(address);
  const turn = ++visits;
  if (current && address !== currentAddress && (await current.screen.mayLeave?.()) === false) {
    return setAddress(currentAddress);
  }
  const next = await loadScreen(name).catch((error) => {
    const action = { text: t("engine.retry"), run: () => location.reload() };
    notify(t("shell.screenFailed", { cause: error.message }), {
      kind: "error",
      action,
      sticky: true,
    });
    console.error(error);
  });
  if (!next || turn !== visits) return;
  if (address !== location.href) setAddress(address, record);
  currentAddress = address;
  if (next !== current) {
    current?.screen.close?.();
    current = next;
    translate(next.root);
    present(name, next.root);
  }
  const isOnlyReading = name === "learn" && turn > 1;
  if ((params.rules || params.size) && !isOnlyReading) meetRules(ruleSet(params));
  connect(name).send("open", { params });
  await next.screen.open?.(params);
}

/** @param {Record<string, string>} params */
export function keepInAddress(params) {
  const address = new URL(href(/** @type {string} */ (current?.name), params));
  address.search = location.search;
  currentAddress = address.href;
  if (currentAddress !== location.href) setAddress(currentAddress);
}

/**
 * @param {string} address
 * @param {"pushState" | "replaceState"} record
 */
export function setAddress(address, record = "replaceState") {
  try {
    history[record](null, "", address);
  } catch {
    // Safari allows 100 changes in 10 seconds. The next view puts the address right.
  }
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = /** @type {Element} */ (event.target).closest("a");
  const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey || link?.target;
  if (!link?.href || elsewhere || event.defaultPrevented || !routeOf(link.href)) return;
  event.preventDefault();
  visit(link.href, "pushState");
}

/** @param {typeof present} show puts a screen into the page */
export function startRouter(show) {
  present = show;
  addEventListener("click", followLink);
  addEventListener("popstate", () => visit(location.href, "replaceState"));
  python.addEventListener("view", (event) => {
    const { screen, view } = /** @type {CustomEvent} */ (event).detail;
    if (view.address && screen === current?.name) keepInAddress(view.address);
    drawScreen(screen, view);
  });
  return visit(location.href, "replaceState");
}
