// One position, and how many games of each collection reach it.

import { createBoard } from "../board/board.js";
import { errorText, language, t } from "../shell/i18n.js";
import { href } from "../shell/routes.js";
import { h, refill } from "../ui/dom.js";
import { rulesLabel } from "../ui/rules.js";

/** @param {import("../views.js").SightingView} sighting */
function choice({ name, params, found, fault }) {
  const key = found ? "collection.reaching" : "collection.reachingNone";
  const count = found === null ? t("collection.searching") : t(key, { count: found });
  return h(
    "a",
    { class: "choice", href: href("collection", params) },
    h("strong", {}, name),
    h("span", {}, fault ? errorText(fault) : count),
  );
}

export function finder() {
  const board = createBoard({ onmove() {} });
  const label = rulesLabel();
  const choices = h("div", { class: "stack" });
  const element = h(
    "div",
    { class: "collection collection-finder" },
    h("section", { class: "card" }, h("h2", { t: "collection.finder" }), choices),
    h("div", { class: "card" }, h("div", {}, label.element), board.element),
  );

  /** @param {import("../views.js").FinderView} view */
  function draw(view) {
    board.orient(view.board.rules.first_mover);
    board.draw(view.board);
    label.set(view.board.rules);
    refill(choices, [language(), view.collections], () => view.collections.map(choice));
  }

  return { element, draw };
}
