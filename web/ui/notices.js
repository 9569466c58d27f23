// Short messages that need no answer, on the screen or for a screen reader alone.
import { bringIntoView } from "./attention.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

const MOST_SHOWN = 3;
const MOST_SPOKEN = 5;
/** How long a notice stays: at the least, for each letter, and if it needs attention. */
const [BRIEF_MS, LETTER_MS, LONG_MS] = [3000, 60, 10_000];

const shown = h("div", { class: "notices", "aria-live": "polite" });
const spoken = h("div", { class: "visually-hidden", role: "log", "aria-live": "polite" });
const lasting = new WeakSet();
export const noticeBoard = h("div", {}, shown, spoken);

/** An open dialog covers the page and silences it, so messages go to the topmost one. */
function placeFor() {
  const card = [...document.querySelectorAll("dialog[open] > .card")].at(-1);
  if (!card) return shown;
  return (
    card.querySelector(":scope > .notices") ?? card.appendChild(h("div", { class: "notices" }))
  );
}

/** Takes away a dialog's errors once the user has answered them. @param {Element} dialog */
export function clearErrors(dialog) {
  for (const error of dialog.querySelectorAll(".notice.error")) {
    if (!lasting.has(error)) error.remove();
  }
}

/** Keeps the messages of a dialog that has closed. @param {Element} dialog */
export function takeOverNotices(dialog) {
  placeFor().append(...dialog.querySelectorAll(".notice"));
}

/**
 * @param {string} text
 * @param {{kind?: "info" | "error", action?: {text: string, run(): unknown}, sticky?: boolean}} [options]
 * @returns {() => void} takes it away
 */
export function notify(text, { kind = "info", action, sticky = false } = {}) {
  const dismiss = () => notice.remove();
  const act = () => {
    dismiss();
    action?.run();
  };
  const notice = h(
    "div",
    { class: `notice ${kind}`, role: kind === "error" ? "alert" : undefined },
    h("span", { class: "grow" }, text),
    action && h("button", { class: "button", onclick: act }, action.text),
    h(
      "button",
      { class: "button quiet icon-only", label: "common.close", onclick: dismiss },
      icon("close"),
    ),
  );
  const place = placeFor();
  [...place.children].find((other) => other.textContent === notice.textContent)?.remove();
  place.append(notice);
  if (place !== shown) bringIntoView(notice);
  if (place.childElementCount > MOST_SHOWN) {
    // A warning that work is not being saved must outlast any passing message.
    const older = [...place.children].slice(0, -1);
    (older.find((other) => !lasting.has(other)) ?? older[0]).remove();
  }
  if (sticky && kind === "error") lasting.add(notice);
  const least = kind === "error" || action ? LONG_MS : BRIEF_MS;
  if (!sticky) setTimeout(dismiss, Math.max(least, LETTER_MS * text.length));
  return dismiss;
}

/** Takes away the fault of what was last loaded, which would seem to be of the next. */
export let dismissLoadFault = () => {};

/** @type {(text: string, action?: {text: string, run(): unknown}) => void} */
export function notifyLoadFault(text, action) {
  dismissLoadFault = notify(text, { kind: "error", action });
}

/** @param {string} text */
export function announce(text) {
  spoken.append(h("p", {}, text));
  if (spoken.childElementCount > MOST_SPOKEN) spoken.firstElementChild?.remove();
}
