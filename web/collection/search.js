// The fields that search a collection by its tags.

import { typeset } from "../game/result.js";
import { rulesFilter } from "../library/rules.js";
import { button, field } from "../ui/controls.js";
import { h, refill } from "../ui/dom.js";

const FIELDS = /** @type {const} */ (["player", "event", "year", "result"]);
const TYPING_MS = 200;

/** @param {import("../shell/screens.js").Context["send"]} send */
export function searchForm(send) {
  const rules = rulesFilter((rules) => send("search", { query: { rules } }));
  const fields = {
    player: h("input", { type: "search" }),
    event: h("input", { type: "search" }),
    year: h("input", { type: "search", placeholder: "1940-1955" }),
    result: h("select"),
  };
  let timer = 0;
  /** @param {boolean} finished whether a year that is still being typed is to be refused */
  function search(finished) {
    const entries = Object.entries(fields).map(([name, { value }]) => [name, value]);
    const query = Object.fromEntries(entries);
    if (!finished && /(?<!\d)\d{1,3}$/.test(query.year)) delete query.year;
    timer = 0;
    send("search", { query });
  }
  const oninput = () => {
    clearTimeout(timer);
    timer = window.setTimeout(search, TYPING_MS, false);
  };
  // A phone shows the games first, and these fields on request.
  const more = button("collection.filters", () => unfold(more.ariaExpanded !== "true"));
  const unfold = (/** @type {boolean} */ isOpen) => {
    more.ariaExpanded = `${isOpen}`;
  };
  unfold(false);
  const [player, ...others] = FIELDS.map((name) => field(`collection.${name}`, fields[name]));
  const element = h(
    "search",
    { class: "collection-search", oninput, onchange: () => search(true) },
    player,
    more,
    ...others,
    rules.element,
  );
  return {
    element,
    /** @param {import("../views.js").GameListView} view */
    draw({ query, results, rule_sets }) {
      rules.draw(rule_sets, query.rules);
      refill(fields.result, results, () => [
        h("option", { value: "", t: "collection.anyResult" }),
        ...Object.entries(results).map(([value, spellings]) =>
          h("option", { value }, spellings.map(typeset).join(", ")),
        ),
      ]);
      more.classList.toggle(
        "in-use",
        Boolean(query.event || query.year || query.result || query.rules),
      );
      if (timer || element.contains(document.activeElement)) return;
      for (const name of FIELDS) fields[name].value = query[name];
    },
  };
}
