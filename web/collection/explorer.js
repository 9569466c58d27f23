// The board of a collection: the moves played in its position, and how they scored.

import { createBoard } from "../board/board.js";
import { otherSide } from "../board/sides.js";
import { rulesFilter } from "../library/rules.js";
import { language, sideName, t } from "../shell/i18n.js";
import { iconButton } from "../ui/controls.js";
import { h, refill } from "../ui/dom.js";
import { rulesLabel } from "../ui/rules.js";

/**
 * @typedef {import("../views.js").ContinuationView} Continuation
 * @typedef {{first: "black" | "white", second: "black" | "white"}} Sides in the order of moving
 */

/** @type {(continuation: Continuation, sides: Sides) => HTMLElement} */
function scoreBar(continuation, { first, second }) {
  const { [first]: won, drawn, [second]: lost } = continuation;
  const parts = Object.entries({ [first]: won, draw: drawn, [second]: lost }).map(
    ([side, count]) => {
      const share = Math.round((100 * count) / (won + drawn + lost || 1));
      const part = h("span", { "data-side": side }, share >= 15 && `${share}%`);
      part.style.setProperty("flex-grow", `${count}`);
      return part;
    },
  );
  const text = t("collection.score", { won, drawn, lost, first, second });
  return h(
    "div",
    { class: "collection-bar", role: "img", "aria-label": text, title: text },
    ...parts,
  );
}

/** @param {import("../shell/screens.js").Context["send"]} send */
export function explorer(send) {
  let shown = { fen: "", rules: "", size: 0 };
  const board = createBoard({ onmove: (chosen) => send("explore", chosen) });
  const only = h("input", { type: "checkbox" });
  only.onchange = () => send("search", { query: { by_position: only.checked } });
  const fen = h("input", { class: "mono grow", label: "collection.fen", spellcheck: "false" });
  fen.onchange = () => send("set_up", { ...shown, fen: fen.value });
  const rules = rulesFilter((rules) => send("set_up", { fen: "", ...rules }), { mayBeAny: false });
  const label = rulesLabel();
  const line = h("p", { class: "muted small" });
  const progress = h("progress", { label: "collection.indexing" });
  const indexing = h("div", {}, h("p", { class: "small", t: "collection.indexing" }), progress);
  const none = h("p", { class: "muted", t: "collection.noMoves" });
  const moves = h("tbody");
  const heads = ["move", "games", "results"].map((key) => h("th", { t: `collection.${key}` }));
  const legend = h("caption", { class: "muted small" });
  const head = h("thead", {}, h("tr", {}, ...heads));
  const table = h("table", { class: "table" }, legend, head, moves);
  const element = h(
    "section",
    { class: "card collection-explorer" },
    h("h2", { t: "collection.position" }),
    board.element,
    h(
      "div",
      { class: "row collection-steps" },
      iconButton("first", "moves.first", () => send("step_back", { all_the_way: true })),
      iconButton("previous", "moves.previous", () => send("step_back")),
      iconButton("flip", "common.flip", board.flip),
      h("span", { class: "grow" }),
      label.element,
      rules.element,
    ),
    indexing,
    none,
    table,
    line,
    h("label", { class: "row" }, only, h("span", { t: "collection.onlyHere" })),
    h("div", { class: "row" }, fen),
  );

  /** @type {(continuation: Continuation, sides: Sides) => HTMLElement} */
  function moveRow(continuation, sides) {
    const { text, games } = continuation;
    const onclick = () => send("explore", { move: text, fen: shown.fen });
    return h(
      "tr",
      { "data-continuation": text },
      h("td", {}, h("button", { type: "button", class: "button quiet", onclick }, text)),
      h("td", {}, t("collection.number", { games })),
      h("td", {}, scoreBar(continuation, sides)),
    );
  }

  /** @param {import("../views.js").GameListView} view */
  function draw(view) {
    if (view.board.fen !== shown.fen) fen.value = view.board.fen;
    const { name, size, first_mover: first } = view.board.rules;
    /** @type {Sides} */
    const sides = { first, second: otherSide(first) };
    if (name !== shown.rules) board.orient(first);
    shown = { fen: view.board.fen, rules: name, size };
    board.draw(view.board);
    label.set(view.board.rules);
    rules.draw(view.rule_sets, shown);
    // A position that was brought here may be under rules that no game has.
    label.element.hidden = !rules.element.hidden && Boolean(rules.value());
    only.checked = view.query.by_position;
    line.textContent = view.line.join(" ");
    line.hidden = !view.line.length;
    indexing.hidden = view.continuations !== null;
    progress.value = view.indexed / view.games;
    none.hidden = view.continuations?.length !== 0;
    legend.textContent = t("collection.legend", sides);
    table.hidden = !view.continuations?.length;
    const played = view.continuations ?? [];
    refill(moves, [language(), sideName(first), name, played], () =>
      played.map((continuation) => moveRow(continuation, sides)),
    );
  }

  return { element, draw };
}
