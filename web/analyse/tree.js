// The tree of moves, with its variations and comments.
import { button } from "../ui/controls.js";
import { h, refill, reveal } from "../ui/dom.js";
import { shortcuts } from "../ui/stepper.js";

/** @typedef {import("./types.js").Tree} Tree */

const MAX_COMMENT = 5000;
/** Deeper variations are not indented further: a browser cannot nest without limit. */
const MAX_INDENT = 6;

/** @param {Tree} tree */
function written({ intro, items, result }) {
  const remark = (/** @type {string} */ text) =>
    text ? h("span", { class: "analyse-comment" }, text) : "";
  const open = [h("div", {}, remark(intro))];
  let [index, numbered] = [0, false];
  for (const item of items) {
    const line = open[open.length - 1];
    if (item === "(") {
      const variation = h("div", { class: "analyse-variation" });
      open.push(open[Math.min(open.length, MAX_INDENT) - 1].appendChild(variation));
    } else if (item === ")") open.pop();
    else {
      const number = item.side === "black" ? `${item.number}.` : numbered ? "" : `${item.number}…`;
      const props = { type: "button", tabindex: -1, "data-index": index++ };
      const move = h("button", props, number && h("span", {}, number), item.text, item.mark);
      line.append(remark(item.before), move, remark(item.comment));
    }
    numbered = typeof item !== "string" && !item.comment;
  }
  if (result) open[0].append(h("span", { class: "analyse-result unbroken" }, result));
  return open[0];
}

/**
 * @param {import("./types.js").Send} send
 * @param {HTMLElement} entry the board's field for typed moves
 */
export function treeCard(send, entry) {
  /** @param {MouseEvent} event */
  const onclick = ({ target }) => {
    const index = /** @type {Element} */ (target).closest("button")?.dataset.index;
    if (index) send("jump", { index: Number(index) });
  };
  const title = h("h2", { t: "moves.title" });
  const caption = h("span", { class: "small muted", lang: "en" });
  const heading = h("p", { class: "small", hidden: true });
  const list = h("div", {
    class: "analyse-tree",
    role: "group",
    label: "moves.title",
    tabindex: 0,
    hidden: true,
    onclick,
  });
  const comment = h("textarea", {
    rows: 2,
    maxlength: MAX_COMMENT,
    label: "analyse.comment",
    hidden: true,
  });
  comment.addEventListener("input", () => send("comment", { text: comment.value }));
  const write = () => {
    comment.hidden = false;
    comment.focus();
  };
  const promote = button("analyse.promote", () => send("promote").then(() => list.focus()), {
    icon: "up",
    kind: "quiet",
  });
  const remove = button("analyse.delete", () => send("delete").then(() => list.focus()), {
    icon: "trash",
    kind: "quiet",
  });
  promote.hidden = remove.hidden = true;
  const element = h(
    "section",
    { class: "card" },
    h("div", { class: "row spread" }, title, caption),
    heading,
    list,
    h(
      "div",
      { class: "row analyse-tools" },
      button("analyse.comment", write, { icon: "comment", kind: "quiet" }),
      remove,
      promote,
    ),
    comment,
    entry,
  );

  /** @type {Tree | undefined} */
  let shown;
  const switchTo = (/** @type {string} */ direction) => () =>
    Boolean(shown?.steps.includes(direction)) && send("step", { direction });
  shortcuts(element, { ArrowUp: switchTo("up"), ArrowDown: switchTo("down") });

  /** @param {import("./types.js").View} view */
  function draw({ tree }) {
    shown = tree;
    refill(list, [tree.intro, tree.items, tree.result], () => [written(tree)]);
    list.hidden = !tree.items.length && !tree.intro;
    const move = list.querySelector(`[data-index="${tree.current}"]`);
    const marked = list.querySelector("[aria-current]");
    if (move !== marked) {
      marked?.removeAttribute("aria-current");
      move?.setAttribute("aria-current", "step");
      reveal(list, move);
    }
    caption.textContent = tree.opening ?? "";
    heading.textContent = [tree.players.join(" – "), tree.occasion].filter(Boolean).join(" · ");
    heading.hidden = !heading.textContent;
    promote.hidden = !tree.variation;
    remove.hidden = !move;
    if (comment.value !== tree.comment) comment.value = tree.comment;
    comment.hidden = document.activeElement !== comment;
  }
  return { element, draw };
}
