// One game or problem in a collection's list.

import { ruleSet } from "../board/rules.js";
import { typeset } from "../game/result.js";
import { briefRules } from "../library/rules.js";
import { thumbnail } from "../playout/thumbnail.js";
import { coloursOf, openingName, t } from "../shell/i18n.js";
import { iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { faultText } from "./follow.js";

/** @param {import("../views.js").GameRow} row */
function playText({ task, ballot, length, rules }) {
  if (task) {
    const key = task.turn === task.you ? "playout.goal" : "playout.goalSecond";
    return t(`${key}.${task.goal}`, { side: task.you, mover: task.turn, rules: rules?.rules });
  }
  const parts = [ballot && t("collection.ballot", { ...ballot }), openingName(ballot?.name)];
  return [...parts, length && t("collection.length", { count: length })]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {import("../views.js").GameRow} row
 * @param {{show(number: number, screen: string): unknown, solve(number: number): unknown}} actions
 * @param {boolean} isMixed whether the collection has several rule sets
 */
export function gameRow(row, { show, solve }, isMixed) {
  const { number, task, is_bare, fault, rules } = row;
  const play = [isMixed && rules && briefRules(rules), playText(row)].filter(Boolean);
  const name = h(
    "button",
    { type: "button", onclick: () => (is_bare ? solve(number) : show(number, "analyse")) },
    task && thumbnail(task),
    h(
      "span",
      { class: "collection-about" },
      h("strong", {}, row.title || t("collection.game", { number })),
      h("span", { class: "muted small" }, row.details.join(" · ")),
      h("span", { class: "muted small" }, play.join(" · ")),
      fault && h("span", { class: "collection-fault small" }, faultText(fault)),
      h(
        "span",
        { class: "row" },
        task?.solved && h("small", { class: "badge good", t: "playout.badge" }),
        row.is_annotated && h("small", { class: "badge", t: "collection.annotated" }),
      ),
    ),
  );
  return h(
    "li",
    { "data-game": number, "data-colours": rules && coloursOf(ruleSet(rules)) },
    h("span", { class: "muted small" }, number),
    name,
    !task && h("span", {}, typeset(row.result)),
    task && !is_bare && iconButton("target", "problem.solve", () => solve(number)),
    is_bare
      ? iconButton("search", "common.analyse", () => show(number, "analyse"))
      : iconButton("chart", "common.review", () => show(number, "review")),
  );
}
