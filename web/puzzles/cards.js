// What stands beside a puzzle: its themes once it is solved, and how the player is doing.

import { rulesParams } from "../board/rules.js";
import { t } from "../shell/i18n.js";
import { href } from "../shell/routes.js";
import { h } from "../ui/dom.js";

/**
 * @typedef {import("../views.js").PuzzlesView} View
 * @typedef {import("../ui/dom.js").Child} Child
 */

/** @type {(title: string, ...content: Child[]) => HTMLElement} */
export const card = (title, ...content) =>
  h("section", { class: "card" }, h("h2", {}, title), ...content);

/** @param {string} text */
export const aside = (text) => h("p", { class: "muted small" }, text);

/** Large numbers, by the keys of their names. @param {Record<string, number | string>} numbers */
export function figures(numbers) {
  const items = Object.entries(numbers).map(([name, value]) =>
    h("div", { "data-figure": name }, h("dt", { t: `puzzles.figure.${name}` }), h("dd", {}, value)),
  );
  return h("dl", { class: "puzzles-figures" }, ...items);
}

/**
 * A theme with its meaning, which leads to puzzles that have it.
 * @param {View} view
 * @param {string} theme
 * @param {string} [tally]
 */
export function themeLink({ rules }, theme, tally) {
  return h(
    "a",
    { class: "choice", href: href("puzzles", { way: "themes", theme, ...rulesParams(rules) }) },
    h("strong", { t: `puzzles.theme.${theme}.name` }),
    h("span", { t: `puzzles.theme.${theme}.meaning` }),
    tally && h("small", {}, tally),
  );
}

/** @param {View} view */
function wayCard({ way, theme, record, streak, ended_streak, is_daily_solved, mistakes }) {
  const { rating, solved, in_a_row } = record;
  if (way === "daily") {
    const help = t(is_daily_solved ? "puzzles.daily.done" : "puzzles.daily.help");
    const ended = ended_streak > 0 && h("p", {}, t("puzzles.daily.ended", { count: ended_streak }));
    return card(t("puzzles.daily.title"), ended, figures({ streak, rating }), aside(help));
  }
  if (way === "mistakes") {
    const { due, kept } = mistakes;
    const help = aside(t("puzzles.mistakes.help"));
    return card(t("puzzles.mistakes.title"), figures({ due, kept }), help);
  }
  const title = theme ? t(`puzzles.theme.${theme}.name`) : t(`puzzles.title.${way}`);
  const help = theme ? t(`puzzles.theme.${theme}.meaning`) : t("puzzles.ratingHelp");
  return card(title, figures({ rating, solved, in_a_row }), aside(help));
}

/** @type {(view: View, solving: import("../views.js").SolvingView) => HTMLElement[]} */
export function aboutCards(view, { themes, rating }) {
  if (view.run) return [];
  if (rating === null) return [wayCard(view)];
  const links = themes.map((theme) => themeLink(view, theme));
  const about = card(
    t("puzzles.about.title"),
    aside(t("puzzles.about.rating", { rating })),
    h("div", { class: "puzzles-themes" }, ...links),
  );
  return [about, wayCard(view)];
}
