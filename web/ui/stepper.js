// The four buttons that step through a game, and the keys that do the same.
import { iconButton } from "./controls.js";
import { h } from "./dom.js";

/** @typedef {"first" | "previous" | "next" | "last"} Step */

/** @type {Record<string, Step>} */
const KEYS = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };

/**
 * Hears the keys that no field, dialog or board wants, while `element` is in the page.
 * @param {HTMLElement} element
 * @param {Record<string, () => unknown>} actions by key; one that returns false leaves the key alone
 */
export function shortcuts(element, actions) {
  document.addEventListener("keydown", (event) => {
    const taken = /** @type {Element} */ (event.target).closest("input, textarea, select, dialog");
    const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (taken || modified || event.defaultPrevented || !element.offsetParent) return;
    if (Object.hasOwn(actions, event.key) && actions[event.key]() !== false) event.preventDefault();
  });
}

/** @param {(step: Step) => unknown} onstep */
export function stepper(onstep) {
  const buttons = Object.values(KEYS).map((step) =>
    iconButton(step, `moves.${step}`, () => onstep(step)),
  );
  const element = h("div", { class: "stepper" }, ...buttons);
  shortcuts(
    element,
    Object.fromEntries(Object.entries(KEYS).map(([key, step]) => [key, () => onstep(step)])),
  );
  return {
    element,
    /** Dims the buttons that lead nowhere. Disabling them would drop the keyboard's focus. */
    draw(/** @type {boolean} */ atStart, /** @type {boolean} */ atEnd) {
      buttons.forEach((button, index) => {
        button.ariaDisabled = `${index < 2 ? atStart : atEnd}`;
      });
    },
  };
}
