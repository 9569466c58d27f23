// A frame's side of the conversation with its host page. docs/embedding.md has the messages.
// They hold only what the host could work out itself, so any origin may hear them.
import { reloadIfReplaced } from "../shell/deploys.js";
import { query } from "../shell/embedding.js";
import { errorText, t } from "../shell/i18n.js";
import { setPreference } from "../shell/preferences.js";
import { python, startPython } from "../shell/python.js";
import { setAddress } from "../shell/router.js";
import { SETTINGS } from "../shell/settings.js";
import { noticeBoard } from "../ui/notices.js";

const page = document.documentElement;

/** @param {string} type @param {object} [details] */
export function tell(type, details) {
  parent.postMessage({ type: `crownhead:${type}`, ...details }, "*");
}

/** @typedef {{code: string, values?: Record<string, unknown>}} Fault */

/** What a `fen` comes to when its `rules` are forgotten. */
const ADVISED = ["square_needs_10", "fen_piece"];

/** Tells a page's author where to look. @param {Fault} fault */
function faultText(fault) {
  const [cause, move] = [errorText(fault), fault.values?.at_move];
  if (move) return t("embed.atMove", { move, cause });
  return ADVISED.includes(fault.code) ? t(`embed.advice.${fault.code}`, { cause }) : cause;
}

/** @param {Fault} fault */
export const refusalText = (fault) => t("embed.refused", { cause: faultText(fault) });

/** @param {Fault} fault */
export const tellFault = (fault) => tell("error", { code: fault.code, message: faultText(fault) });

/** @param {string} type @param {(message: Record<string, unknown>) => unknown} listener */
export function hear(type, listener) {
  addEventListener("message", ({ source, data }) => {
    if (source === parent && data?.type === `crownhead:${type}`) listener(data);
  });
}

/**
 * Python is a large download, and most visitors of the host's page will never touch the board.
 * @param {import("../board/types.js").BoardView} [board] if it is empty, only Python can read the address
 */
export function startPythonOnUse(board) {
  if (query.has("resume") || (board && !Object.keys(board.pieces).length)) startPython();
  for (const type of ["click", "keydown", "pointerup"]) {
    addEventListener(type, startPython, { once: true });
  }
}

/** @param {string} name @param {string} value kept in the address, in case the frame reloads */
function remember(name, value) {
  const address = new URL(location.href);
  address.searchParams.set(name, value);
  setAddress(address.href);
}

/** @param {Record<string, unknown>} looks */
function restyle(looks) {
  for (const name of ["lang", ...Object.keys(SETTINGS)]) {
    const value = `${looks[name] ?? ""}`;
    if (value === (new URLSearchParams(location.search).get(name) ?? "")) continue;
    remember(name, value);
    setPreference(name === "lang" ? "language" : name, value);
  }
}

/** @type {(one: DOMRect, other: DOMRect) => boolean} */
const overlap = (one, other) => one.top < other.bottom && other.top < one.bottom;

/**
 * Moves notices off the editor's controls, to the words above them.
 * Scrolling instead would shift the board under a finger.
 * @param {HTMLElement} notices
 * @param {(edge: number) => void} standOn
 */
function leaveEditorUncovered(notices, standOn) {
  const rows = document.querySelectorAll(".analyse-editor > :not(.analyse-guide)");
  const boxes = [...rows].map((row) => row.getBoundingClientRect()).filter(({ height }) => height);
  const cover = notices.getBoundingClientRect();
  if (!boxes.some((box) => overlap(box, cover))) return;
  const margin = Number.parseFloat(getComputedStyle(notices).marginBottom);
  standOn(Math.min(...boxes.map(({ top }) => top)) + margin);
}

/** The frame's bottom, where notices belong, may lie below the host's window. */
function keepNoticesInView() {
  const shown = /** @type {HTMLElement} */ (noticeBoard.querySelector(".notices"));
  shown.style.position = "absolute"; // Nothing can be scrolled to a fixed element.
  const sight = new IntersectionObserver(([{ isIntersecting, intersectionRect }]) => {
    sight.disconnect();
    /** @param {number} edge from the frame's top */
    const standOn = (edge) => {
      shown.style.bottom = `max(0px, 100% - ${edge}px)`; // The frame may yet change its height.
    };
    standOn(isIntersecting ? intersectionRect.bottom : innerHeight);
    leaveEditorUncovered(shown, standOn);
  });
  new MutationObserver(() => sight.observe(page)).observe(shown, { childList: true });
}

/** @param {Event} event */
async function watchEngine(event) {
  /** @type {import("../shell/python.js").Status} */
  const status = /** @type {CustomEvent} */ (event).detail;
  if (status.state !== "failed") return;
  remember("resume", "1");
  if (await reloadIfReplaced()) return;
  tell("error", { code: "engine_failed", message: t("engine.failed", { cause: status.cause }) });
}

/** Call it once the screen is listening. */
export function greetHost() {
  hear("looks", restyle);
  keepNoticesInView();
  python.addEventListener("status", watchEngine);
  addEventListener("unhandledrejection", reloadIfReplaced); // As when a script or text is gone.
  const tellHeight = () =>
    tell("height", { height: Math.ceil(page.getBoundingClientRect().height) });
  new ResizeObserver(tellHeight).observe(page);
  tell("ready");
}
