// The ranked moves. Rows are kept from one depth to the next, so a click or the focus survives.
import { language, t } from "../shell/i18n.js";
import { h, refill, say } from "../ui/dom.js";

/** @typedef {import("../views.js").RankedMove} Line */

/**
 * How long a line takes to win, and the ending of the key that words it.
 * @param {Line} line
 */
export function lengthOf({ moves_to_end, moves_at_most }) {
  const suffix = moves_to_end ? "In" : moves_at_most ? "Within" : "";
  return { suffix, count: moves_to_end ?? moves_at_most };
}

/** @param {Line} line */
function worth(line) {
  if (!line.result) return line.score > 0 ? `+${line.score}` : `${line.score}`;
  const { suffix, count } = lengthOf(line);
  return t(`analyse.verdict.${line.result}${suffix}`, { moves: count });
}

const BADGES = /** @type {const} */ (["played", "book", "equal", "out_of_reach", "reach_in_doubt"]);

/**
 * @param {HTMLElement} row
 * @param {Line} line
 */
function fill(row, line) {
  const [value, badges, replies] = row.querySelectorAll("[data-move] > span");
  value.className = `analyse-worth ${line.result ?? ""}`;
  say(value, worth(line));
  const names = BADGES.filter((name) => line[name]);
  refill(badges, [names, language()], () =>
    names.flatMap((name) => [" ", h("span", { class: name }, t(`analyse.mark.${name}`))]).slice(1),
  );
  if (line.depth) replies.setAttribute("data-own-depth", t("analyse.mark.depth", { ...line }));
  else replies.removeAttribute("data-own-depth");
  // The first space keeps a screen reader from joining the depth to a square's number.
  // A word joiner keeps a move whole. An element for each would leave megabytes of garbage.
  say(replies, ` ${line.pv.slice(1).join(" ")}`.replaceAll("-", "-\u2060"));
  return row;
}

/** A finger's click comes a little after it lifts. */
const CLICK_MS = 50;

/**
 * Puts off drawing during a press, as a row that moved would lose its click.
 * @template {unknown[]} Args
 * @param {HTMLElement} element
 * @param {(...args: Args) => void} draw
 */
function heldWhilePressed(element, draw) {
  let isPressed = false;
  /** @type {Args | undefined} */
  let held;
  function release() {
    if (held) draw(...held);
    [isPressed, held] = [false, undefined];
  }
  element.addEventListener("pointerdown", ({ button }) => (isPressed = button === 0));
  element.onpointerup = element.onpointerleave = () => setTimeout(release, CLICK_MS);
  return (/** @type {Args} */ ...args) => {
    held = isPressed ? args : undefined;
    if (!held) draw(...args);
  };
}

/** @param {{onplay(move: string): unknown, onpoint(move?: string): unknown}} handlers */
export function lineList({ onplay, onpoint }) {
  const element = h("ol", { class: "analyse-lines", label: "analyse.ranked" });
  /** @type {Map<string, HTMLElement>} */
  let rows = new Map();

  /** @param {string} move */
  function row(move) {
    const [point, leave] = [() => onpoint(move), () => onpoint()];
    const button = h("button", {
      type: "button",
      "data-move": move,
      // The second click of a double click would fall on a move of the next position.
      onclick: (/** @type {MouseEvent} */ event) => event.detail < 2 && onplay(move),
      onpointermove: point,
      onfocus: point,
      onpointerleave: leave,
      onblur: leave,
    });
    const parts = ["worth", "badges", "pv"].map((name) => h("span", { class: `analyse-${name}` }));
    button.append(h("strong", {}, move), ...parts.flatMap((part) => [" ", part]));
    return h("li", {}, button);
  }

  let hadFocus = false;
  let order = "";
  /**
   * @param {Line[]} lines
   * @param {number} expected how many there will be: room is kept, so the page does not jump
   */
  function draw(lines, expected) {
    element.style.setProperty("--rows", `${expected}`);
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    hadFocus = element.contains(focused) || (hadFocus && !rows.size && focused.contains(element));
    rows = new Map(
      lines.map((line) => [line.move, fill(rows.get(line.move) ?? row(line.move), line)]),
    );
    if (order === [...rows.keys()].join()) return;
    order = [...rows.keys()].join();
    element.replaceChildren(...rows.values());
    const refocus = element.contains(focused) ? focused : element.querySelector("button");
    if (hadFocus) refocus?.focus({ preventScroll: true });
  }
  return { element, draw: heldWhilePressed(element, draw) };
}
