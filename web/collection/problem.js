// A problem from a collection, played out against the engine.

import { playout } from "../playout/playout.js";
import { t } from "../shell/i18n.js";
import { href } from "../shell/routes.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { follow } from "./follow.js";

/** @param {import("../shell/screens.js").Context} context */
export function problem(context) {
  const toNext = async () => follow(await context.send("next_problem"));
  const next = button("problem.next", toNext, { icon: "next" });
  const all = h("a", { class: "button", t: "problem.list" });
  const game = playout(context, { opponent: "problem.engine", next, all });

  /** @type {(collection: string, view: import("../views.js").ProblemView) => void} */
  function draw(collection, view) {
    const { number } = view;
    all.href = href("collection", { collection });
    const title = view.title || t("collection.game", { number });
    game.draw(view, { name: `${collection}/${number}`, title, note: "" });
  }

  return { element: game.element, draw };
}
