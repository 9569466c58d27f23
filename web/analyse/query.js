// What Python asks about a position that looks wrong, with the one tap that repairs it.
import { otherSide } from "../board/sides.js";
import { language, sideName, t } from "../shell/i18n.js";
import { isBusy } from "../shell/python.js";
import { bringIntoView } from "../ui/attention.js";
import { h, refill } from "../ui/dom.js";

/** @param {import("./screen.js").Send} send */
export function queryBanner(send) {
  const element = h("div", { class: "banner warn analyse-query", role: "alert", hidden: true });

  /** @type {(text: string, ...intent: Parameters<typeof send>) => HTMLElement} */
  const answer = (text, ...intent) => {
    // The second half of a double tap would turn the board back again.
    const onclick = () => isBusy("analyse") || send(...intent);
    return h("button", { type: "button", class: "button", onclick }, text);
  };

  /** @param {import("../views.js").AnalyseView} view */
  function draw({ query, seating }) {
    element.hidden = !query;
    const top = otherSide(seating.bottom);
    refill(element, [query, top, language(), sideName(top)], () => {
      element.dataset.kind = query?.kind;
      if (!query) return [];
      const context = query.side === top ? "Down" : "Up";
      const key = query.kind === "uncrowned" ? query.kind + context : query.kind;
      const answers =
        query.kind === "turn"
          ? [seating.bottom, top].map((turn) =>
              answer(t("analyse.query.set_turn", { side: turn }), "set_turn", { turn }),
            )
          : query.answers.map((intent) =>
              answer(t(`analyse.query.${intent}`, { side: top, count: query.count }), intent),
            );
      return [h("p", {}, t(`analyse.query.${key}`, { ...query })), h("div", {}, ...answers)];
    });
  }

  return {
    element,
    draw,
    insist() {
      if (!element.querySelector("strong")) {
        element.firstElementChild?.prepend(h("strong", { t: "analyse.query.first" }), " ");
      }
      bringIntoView(element);
      element.animate({ opacity: [1, 0.2, 1] }, { duration: 300, iterations: 2 });
      element.querySelector("button")?.focus({ preventScroll: true });
    },
  };
}
