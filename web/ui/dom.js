// Builds elements. A string is always text, never markup.
import { translate } from "../shell/i18n.js";

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Record<string, any>} props
 * @param {Child[]} children
 */
function fill(element, props, children) {
  for (const [name, value] of Object.entries(props)) {
    const absent = value === undefined || value === null;
    if (absent || (value === false && !name.startsWith("aria-"))) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "t" || name === "label") element.setAttribute(`data-${name}`, value);
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
  if (props.t || props.label) translate(element);
  for (const child of children) {
    if (child || child === 0) element.append(child instanceof Node ? child : `${child}`);
  }
  return element;
}

/**
 * `props` are attributes, `on…` listeners, and the keys of a text (`t`) or an accessible name
 * (`label`), which follow the language.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} props
 * @param {Child[]} children
 */
export function h(tag, props = {}, ...children) {
  return fill(document.createElement(tag), props, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} props
 * @param {Child[]} children
 */
export function svg(tag, props = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);
}

/** Adds a style sheet or a script to the page, and waits for it. @param {HTMLElement} element */
export const loaded = (element) =>
  new Promise((resolve) => {
    element.onload = element.onerror = resolve;
    document.head.append(element);
  });

/** @param {URL} href */
export const loadStyles = (href) => loaded(h("link", { rel: "stylesheet", href }));

/** @type {WeakMap<Element, string>} */
const contents = new WeakMap();

/**
 * Replaces an element's children unless they show this state already. A search sends several views
 * a second, and laying them out whole leaves megabytes for the garbage collector.
 * @param {Element} element
 * @param {unknown} state all that the children depend on, as JSON can hold it
 * @param {() => (Node | string)[]} children
 */
export function refill(element, state, children) {
  const content = JSON.stringify(state);
  if (contents.get(element) !== content) element.replaceChildren(...children());
  contents.set(element, content);
}

/**
 * Writes a sentence whose moves are never broken at the hyphen. A live region speaks whenever it
 * is written to, so the same text is not written twice.
 * @param {Element} element
 * @param {string} text
 */
export function say(element, text) {
  if (element.textContent === text) return;
  const parts = text.split(/([a-h]?\d+-[a-h]?\d+)/).filter(Boolean);
  const isMove = (/** @type {string} */ part) => /^[a-h]?\d+-[a-h]?\d+$/.test(part);
  element.replaceChildren(
    ...parts.map((part) => (isMove(part) ? h("span", { class: "unbroken" }, part) : part)),
  );
}

/**
 * Scrolls a list, and never the page, until one of its items shows.
 * @param {HTMLElement} list
 * @param {Element | null} item
 */
export function reveal(list, item) {
  if (!item) return list.scrollTo(0, 0);
  const [outer, inner] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
  list.scrollTop += Math.max(0, inner.bottom - outer.bottom) - Math.max(0, outer.top - inner.top);
}
