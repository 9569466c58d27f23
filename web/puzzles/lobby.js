// What shows while no puzzle is on the board.

import { t } from "../shell/i18n.js";
import { href } from "../shell/routes.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { aside, card, figures, themeLink } from "./cards.js";
import { runCards } from "./run.js";

/**
 * @typedef {import("../views.js").PuzzlesView} View
 * @typedef {import("../shell/screens.js").Context["send"]} Send
 */

/** @type {(key: string, address: string) => HTMLElement} */
const onward = (key, address) => h("a", { class: "button primary", href: address, t: key });

/** @param {View} view */
function noSetCard({ way, rules }) {
  const english = href("puzzles", { way, rules: "english", size: rules.size });
  const why = h("p", { t: "puzzles.noSet.why" });
  return card(t("puzzles.noSet.title"), why, onward("puzzles.noSet.offer", english));
}

/** @param {View} view */
function themesCard(view) {
  const links = view.themes.map(({ name, solved, puzzles }) =>
    themeLink(view, name, t("puzzles.themes.solved", { solved, puzzles })),
  );
  const list = h("div", { class: "puzzles-themes" }, ...links);
  return card(t("puzzles.themes.title"), aside(t("puzzles.themes.help")), list);
}

/** @param {View} view */
function mistakesCard({ mistakes: { kept, due, days_to_next } }) {
  const news = kept
    ? t("puzzles.mistakes.rest", { count: days_to_next })
    : t("puzzles.mistakes.none");
  return card(
    t("puzzles.mistakes.title"),
    h("p", {}, news),
    kept > 0 && figures({ due, kept }),
    aside(t("puzzles.mistakes.help")),
    onward("puzzles.mistakes.games", href("library", { shelf: "games" })),
  );
}

/** @type {(view: View, send: Send) => HTMLElement[]} */
export function lobby(view, send) {
  switch (view.lack) {
    case "loading":
      return [h("p", { class: "muted", t: "puzzles.loading" })];
    case "unavailable":
      return [
        h("p", { class: "banner bad", role: "alert", t: "puzzles.unavailable" }),
        button("engine.retry", () => send("retry"), { icon: "refresh", kind: "primary" }),
      ];
    case "no_set":
      return [noSetCard(view)];
  }
  if (view.way === "run") return runCards(view, () => send("start_run"));
  return [view.way === "mistakes" ? mistakesCard(view) : themesCard(view)];
}
