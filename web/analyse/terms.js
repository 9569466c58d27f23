// The choice of evaluation, and what the classic one makes of the position.
import { sideName } from "../shell/i18n.js";
import { segmented } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @param {import("./types.js").Send} send */
export function evaluationCard(send) {
  const options = ["learned", "classic"].map((value) => ({
    value,
    t: `analyse.evaluation.${value}`,
  }));
  const choice = segmented("analyse.evaluation.title", options, (evaluation) =>
    send("configure", { evaluation }),
  );
  choice.set("learned");
  const table = h("table", { class: "table analyse-terms", hidden: true });
  const element = h(
    "section",
    { class: "card analyse-evaluation" },
    h("div", { class: "row spread" }, h("h2", { t: "analyse.evaluation.title" }), choice.element),
    table,
    h("p", { class: "small muted", t: "analyse.evaluation.scale" }),
  );

  /** @param {import("./types.js").View} view */
  function draw({ evaluation, terms }) {
    choice.set(evaluation);
    table.hidden = !terms;
    if (!terms) return;
    const sum = (/** @type {"black" | "white"} */ side) =>
      terms.reduce((total, term) => total + term[side], 0);
    const rows = [...terms, { term: "total", black: sum("black"), white: sum("white") }].map(
      ({ term, black, white }) =>
        h(
          "tr",
          { "data-term": term },
          h("th", { scope: "row", t: `analyse.term.${term}` }),
          h("td", {}, black),
          h("td", {}, white),
        ),
    );
    const sides = ["black", "white"].map((side) => h("th", { scope: "col" }, sideName(side)));
    table.replaceChildren(
      h("tr", {}, h("th", { scope: "col", t: "analyse.term.title" }), ...sides),
      ...rows,
    );
  }
  return { element, draw };
}
