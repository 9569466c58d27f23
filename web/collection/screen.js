// The games screen shows one of three things: how to open PDN, a collection, or a problem.
import { translate } from "../shell/i18n.js";
import { h } from "../ui/dom.js";
import { browser } from "./browser.js";
import { opener, reopen } from "./files.js";
import { problem } from "./problem.js";

/**
 * @param {import("../shell/screens.js").Context} context
 * @returns {import("../shell/screens.js").Screen}
 */
export function mount({ root, send }) {
  const introduction = [h("h2", { t: "collection.title" }), h("p", { t: "collection.welcome" })];
  const welcome = h(
    "div",
    { class: "page collection-welcome" },
    h("section", { class: "card" }, ...introduction, opener()),
  );
  const reading = h("div", { class: "page" }, h("progress", { label: "collection.reading" }));
  const [games, solving] = [browser(send), problem(send)];
  /** @param {HTMLElement} shown */
  const show = (shown) => {
    if (shown.parentNode) return;
    translate(shown);
    root.replaceChildren(shown);
    if (root.isConnected) scrollTo(0, 0);
  };
  let isReopening = false;
  show(welcome);

  return {
    draw(view) {
      if (view.name && !view.games && !isReopening) {
        isReopening = true;
        reopen(view.name).finally(() => {
          isReopening = false;
        });
      }
      if (view.problem) {
        show(solving.element);
        solving.draw(view.problem);
      } else if (view.games) {
        show(games.element);
        games.draw(view);
      } else show(view.name ? reading : welcome);
    },
  };
}
