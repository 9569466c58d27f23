// Shows a collection, one of its problems, a position in all collections, or how to open PDN.
import { errorText, t, translate } from "../shell/i18n.js";
import { showColours } from "../shell/settings.js";
import { h } from "../ui/dom.js";
import { browser, libraryLink } from "./browser.js";
import { opener } from "./files.js";
import { finder } from "./finder.js";
import { problem } from "./problem.js";

/**
 * @param {import("../shell/screens.js").Context} context
 * @returns {import("../shell/screens.js").Screen}
 */
export function mount(context) {
  const { root } = context;
  const trouble = h("p", { class: "banner warn", role: "status", hidden: true });
  const introduction = [h("h2", { t: "collection.title" }), h("p", { t: "collection.welcome" })];
  const welcome = h(
    "div",
    { class: "page collection-welcome" },
    h("div", {}, libraryLink()),
    trouble,
    h("section", { class: "card" }, ...introduction, opener()),
  );
  const reading = h(
    "div",
    { class: "page" },
    h("p", { class: "muted", t: "collection.reading" }),
    h("progress", { label: "collection.reading" }),
  );
  const [games, solving, finding] = [browser(context.send), problem(context), finder()];
  /** @type {string | undefined} */
  let shownId;
  /** @param {HTMLElement} shown */
  function show(shown) {
    if (shown.parentNode) return;
    games.park();
    translate(shown);
    root.replaceChildren(shown);
    if (root.isConnected) scrollTo(0, 0);
  }
  show(welcome);

  return {
    open({ collection, fen }) {
      if (fen || (collection && collection !== shownId)) show(reading);
      games.unpark();
    },
    close: games.park,
    /** @param {import("../views.js").CollectionView} view */
    draw(view) {
      const id = view.address.collection;
      shownId = id;
      showColours(root, (view.finder ?? view.problem ?? view.list)?.board.rules, view.red_first);
      trouble.hidden = !view.is_gone && !view.fault;
      trouble.textContent = view.fault ? errorText(view.fault) : t("collection.gone");
      if (view.finder) {
        show(finding.element);
        finding.draw(view.finder);
      } else if (view.problem) {
        show(solving.element);
        solving.draw(id, view.problem);
      } else if (view.list) {
        show(games.element);
        games.draw(id, view.list);
      } else show(welcome);
    },
  };
}
