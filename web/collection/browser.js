// An open collection: the search form, the games found, and the board to search by position.

import { ruleSet } from "../board/rules.js";
import { language, t } from "../shell/i18n.js";
import { go } from "../shell/router.js";
import { href } from "../shell/routes.js";
import { button, iconButton } from "../ui/controls.js";
import { h, refill, reveal, say } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { rulesLabel } from "../ui/rules.js";
import { explorer } from "./explorer.js";
import { openDialog } from "./files.js";
import { follow } from "./follow.js";
import { rulesQuestion } from "./question.js";
import { gameRow } from "./rows.js";
import { searchForm } from "./search.js";

/**
 * @typedef {import("../shell/screens.js").Context["send"]} Send
 * @typedef {import("../views.js").GameListView} GameListView
 */

/** @type {GameListView["query"]["order"][]} */
const ORDERS = ["number", "date", "black", "white", "event", "result", "ballot", "length"];

export const libraryLink = () =>
  h(
    "a",
    { class: "button quiet", href: href("library", { shelf: "collections" }) },
    icon("previous"),
    h("span", { t: "collection.all" }),
  );

/** @param {Send} send */
function sorter(send) {
  const options = ORDERS.map((value) => h("option", { value }));
  const order = h("select", { label: "collection.sort" });
  order.onchange = () => send("search", { query: { order: order.value } });
  const reverse = iconButton("flip", "collection.reverse", () =>
    send("search", { query: { descending: reverse.ariaPressed !== "true" } }),
  );
  /** @param {GameListView} view */
  function draw({ query, rule_sets }) {
    const hasBallots = rule_sets.some(({ rules, size }) => rules === "english" && size === 8);
    // Safari lists an option that is only hidden.
    refill(order, hasBallots, () =>
      options.filter(({ value }) => hasBallots || value !== "ballot"),
    );
    for (const option of options) {
      say(option, t(`collection.order.${option.value}`, { side: option.value }));
    }
    order.value = query.order;
    reverse.ariaPressed = `${query.descending}`;
  }
  return { element: h("div", { class: "row collection-sorter" }, order, reverse), draw };
}

/** @param {GameListView} view */
function foundText({ found, games, query }) {
  if (found === null) return t("collection.indexing");
  return t(query.by_position ? "collection.foundHere" : "collection.found", {
    found,
    count: games,
  });
}

/** @param {Send} send */
export function browser(send) {
  let shown = { id: "", page: 0, games: "" };
  /** How far the page and the list were scrolled when they left the screen. */
  let parked = { page: 0, list: 0 };
  let isReturning = false;
  const [form, sort, position] = [searchForm(send), sorter(send), explorer(send)];
  const [name, found, pageNumber] = [h("h2"), h("span", { role: "status" }), h("span")];
  const [label, question] = [rulesLabel(), rulesQuestion(send)];
  const score = h("p", { class: "banner collection-score" });
  const faulty = h("input", { type: "checkbox" });
  faulty.onchange = () => send("search", { query: { faulty: faulty.checked } });
  const faultCount = h("span");
  const faults = h("label", { class: "row collection-fault" }, faulty, faultCount);
  const rows = h("ol", { class: "collection-games" });
  const earlier = iconButton("previous", "collection.earlier", () => turn(-1));
  const later = iconButton("next", "collection.later", () => turn(1));
  const turn = (/** @type {number} */ by) => send("turn_to", { page: shown.page + by });
  const pager = h("div", { class: "row collection-pager" }, earlier, pageNumber, later);
  const open = button("collection.open", () => openDialog(), { icon: "upload" });
  const list = h(
    "section",
    { class: "card" },
    h("div", { class: "row spread" }, libraryLink(), open),
    h("div", { class: "row spread" }, name, label.element),
    question.element,
    form.element,
    score,
    h("div", { class: "row spread" }, found, faults),
    h("div", { class: "row spread" }, sort.element, pager),
    rows,
  );
  /** @type {Parameters<typeof gameRow>[1]} */
  const actions = {
    show: async (number, screen) => follow(await send("pick", { number, screen })),
    solve: (problem) => go("collection", { collection: shown.id, problem }),
  };

  /** @type {(id: string, view: GameListView) => void} */
  function draw(id, view) {
    name.textContent = view.name;
    const isMixed = view.rule_sets.length > 1;
    label.set(ruleSet(view.rule_sets[0]));
    label.element.hidden = view.rule_sets.length !== 1;
    question.draw(view);
    say(found, foundText(view));
    found.dataset.found = `${view.found}`;
    score.hidden = !view.score;
    const scoreKey = view.score?.opponent ? "collection.match" : "collection.record";
    score.textContent = view.score && t(scoreKey, { ...view.score });
    faults.hidden = !view.errors;
    faulty.checked = view.query.faulty;
    faultCount.textContent = t("collection.faulty", { count: view.errors });
    pager.hidden = view.pages < 2;
    pageNumber.textContent = `${view.page + 1} / ${view.pages}`;
    [earlier.disabled, later.disabled] = [view.page === 0, view.page + 1 >= view.pages];
    // Rows that are rebuilt while indexing would lose the focus and a click.
    const { blackFirst, whiteFirst } = document.documentElement.dataset;
    const wording = [language(), blackFirst, whiteFirst, isMixed];
    refill(rows, [wording, view.rows], () =>
      view.rows.map((row) => gameRow(row, actions, isMixed)),
    );
    form.draw(view);
    sort.draw(view);
    position.draw(view);
    if (rows.isConnected) keepPlace(id, view);
  }

  /** Other games start at the top, and the same are as they were left. @type {typeof draw} */
  function keepPlace(id, view) {
    const games = `${id} ${view.rows.map(({ number }) => number)}`;
    const isNew = games !== shown.games;
    if (id === shown.id) unpark();
    if (isNew) rows.scrollTop = 0;
    for (const row of rows.querySelectorAll("li")) {
      row.ariaCurrent = row.dataset.game === `${view.current}` ? "true" : null;
      if (row.ariaCurrent && (isNew || isReturning)) reveal(rows, row);
    }
    [shown, isReturning] = [{ id, page: view.page, games }, false];
  }

  function park() {
    if (rows.isConnected && !isReturning) parked = { page: scrollY, list: rows.scrollTop };
    isReturning = true;
  }

  function unpark() {
    if (!rows.isConnected || !isReturning) return;
    rows.scrollTop = parked.list;
    scrollTo(0, parked.page);
  }

  const element = h("div", { class: "collection" }, list, position.element);
  return { element, draw, park, unpark };
}
