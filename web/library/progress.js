// The record against each level, and what has been solved.

import { ruleSet, rulesParams } from "../board/rules.js";
import { levelName } from "../play/levels.js";
import { t } from "../shell/i18n.js";
import { href } from "../shell/routes.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { briefRules } from "./rules.js";

const STANDINGS = /** @type {const} */ (["won", "drawn", "lost"]);

/** @param {[string, import("../views.js").LevelRecord[]]} played a rule set and its levels */
function recordTable([name, levels]) {
  const headings = ["play.level", ...STANDINGS.map((standing) => `library.${standing}`)];
  const rows = levels.map((record) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, levelName(record.level)),
      ...STANDINGS.map((standing) => h("td", {}, record[standing])),
    ),
  );
  return h(
    "table",
    { class: "table library-record", "data-rules": name },
    h("caption", {}, t("rules.named", { name: t(`rules.${name}.name`) })),
    h("thead", {}, h("tr", {}, ...headings.map((key) => h("th", { scope: "col", t: key })))),
    h("tbody", {}, ...rows),
  );
}

/** @param {import("../views.js").RulesRating[]} ratings */
function ratingCard(ratings) {
  const rows = ratings.map((rating) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, briefRules(rating)),
      h("td", {}, h("strong", {}, `${rating.points}`)),
      h("td", {}, t("library.games", { count: rating.games })),
    ),
  );
  const table = h("table", { class: "table" }, h("tbody", {}, ...rows));
  return h("section", { class: "card" }, h("h2", { t: "library.matchedRating" }), table);
}

/** @param {import("../views.js").PuzzlesProgress} puzzles */
function puzzlesCard({ records, streak }) {
  const columns = /** @type {const} */ (["rating", "solved", "best_run"]);
  const headings = ["rules.title", ...columns.map((column) => `library.puzzles.${column}`)];
  const rows = records.map((record) => {
    const rules = ruleSet(record);
    const link = h("a", { href: href("puzzles", rulesParams(rules)) }, briefRules(record));
    const cells = columns.map((column) => h("td", {}, record[column]));
    return h("tr", {}, h("th", { scope: "row" }, link), ...cells);
  });
  const table = h(
    "table",
    { class: "table library-puzzles", hidden: !rows.length },
    h("thead", {}, h("tr", {}, ...headings.map((key) => h("th", { scope: "col", t: key })))),
    h("tbody", {}, ...rows),
  );
  const days = h("p", {}, t("library.puzzles.streak", { days: streak }));
  return h("section", { class: "card" }, h("h2", { t: "screen.puzzles" }), table, days);
}

/** @param {() => unknown} onerase */
function eraser(onerase) {
  const erase = async () =>
    (await confirmed("library.eraseProgress.question", "library.erase")) && onerase();
  return h(
    "section",
    { class: "card" },
    h("p", { class: "muted small", t: "library.eraseProgress.help" }),
    h("div", {}, button("library.eraseProgress.title", erase, { icon: "trash", kind: "danger" })),
  );
}

/**
 * @param {import("../views.js").ProgressView} progress
 * @param {() => unknown} onerase
 */
export function progressCards(progress, onerase) {
  const { ratings, levels, lessons, endings, problems, puzzles, can_erase } = progress;
  const tables = Object.entries(levels).map(recordTable);
  const help = h("p", { class: "muted small", t: "library.recordHelp" });
  return [
    ...(ratings.length ? [ratingCard(ratings)] : []),
    h("section", { class: "card" }, h("h2", { t: "library.record" }), ...tables, help),
    h(
      "section",
      { class: "card" },
      h("h2", { t: "library.solved" }),
      h("a", { href: href("learn") }, t("library.lessons", { count: lessons })),
      h("a", { href: href("practice") }, t("library.endings", { count: endings })),
      h("p", {}, t("library.problems", { count: problems })),
    ),
    ...(puzzles ? [puzzlesCard(puzzles)] : []),
    ...(can_erase ? [eraser(onerase)] : []),
  ];
}
