// An open collection: the search form, the games found, and the board to search by position.
import { t } from "../shell/i18n.js";
import { button, field, iconButton } from "../ui/controls.js";
import { h, refill, say } from "../ui/dom.js";
import { explorer } from "./explorer.js";
import { faultText, showGame } from "./files.js";
import { openDialog } from "./tools.js";

/**
 * @typedef {import("../shell/screens.js").Context["send"]} Send
 * @typedef {{number: number, black: string, white: string, event: string, result: string,
 *   year: number | null, solvable: boolean, problem: boolean,
 *   error: import("./files.js").Fault | null}} Row
 */

/** @type {Record<string, string>} */
const RESULTS = { "1-0": "1–0", "1/2-1/2": "½–½", "0-1": "0–1" };
const TYPING_MS = 200;

/** @param {Send} send */
function searchForm(send) {
  const options = Object.entries(RESULTS).map(([value, text]) => h("option", { value }, text));
  const fields = {
    player: h("input", { type: "search" }),
    event: h("input", { type: "search" }),
    year: h("input", { type: "search", placeholder: "1940-1955" }),
    result: h("select", {}, h("option", { value: "", t: "collection.anyResult" }), ...options),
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
  const element = h(
    "search",
    { class: "collection-search", oninput, onchange: () => search(true) },
    ...Object.entries(fields).map(([name, control]) => field(`collection.${name}`, control)),
  );
  return {
    element,
    draw(/** @type {Record<string, string>} */ query) {
      if (timer || element.contains(document.activeElement)) return;
      for (const [name, control] of Object.entries(fields)) control.value = query[name];
    },
  };
}

/** @type {(send: Send, row: Row) => HTMLElement} */
function gameRow(send, { number, black, white, event, year, result, solvable, problem, error }) {
  const show = async (/** @type {string} */ screen) =>
    showGame(screen, await send("pick", { number }));
  const solve = () => send("solve", { number });
  const players = [black, white].filter(Boolean).join(" – ");
  const [title, detail] = solvable ? [event, players] : [players, event];
  const name = h(
    "button",
    { type: "button", onclick: () => (problem ? solve() : show("analyse")) },
    h("strong", {}, title || t("collection.game", { number })),
    h("span", { class: "muted small" }, detail, year && !event.includes(`${year}`) && ` · ${year}`),
    error && h("span", { class: "collection-fault small" }, faultText(error)),
  );
  return h(
    "li",
    { "data-game": number },
    h("span", { class: "muted small" }, number),
    name,
    h("span", {}, RESULTS[result] ?? ""),
    solvable && !problem && iconButton("target", "problem.solve", solve),
    problem
      ? iconButton("search", "common.analyse", () => show("analyse"))
      : iconButton("chart", "common.review", () => show("review")),
  );
}

/** @param {Send} send */
export function browser(send) {
  let page = 0;
  const [form, position] = [searchForm(send), explorer(send)];
  const [name, found, pageNumber] = [h("h2", { class: "grow" }), h("span"), h("span")];
  const faulty = h("input", { type: "checkbox" });
  faulty.onchange = () => send("search", { query: { faulty: faulty.checked } });
  const faultCount = h("span");
  const faults = h("label", { class: "row collection-fault" }, faulty, faultCount);
  const rows = h("ol", { class: "collection-games" });
  const earlier = iconButton("previous", "collection.earlier", () => turn(-1));
  const later = iconButton("next", "collection.later", () => turn(1));
  const turn = (/** @type {number} */ by) => send("turn_to", { page: page + by });
  const pager = h("div", { class: "row" }, earlier, pageNumber, later);
  found.role = "status";
  const list = h(
    "section",
    { class: "card" },
    h(
      "div",
      { class: "row" },
      name,
      button("collection.open", openDialog, { icon: "upload" }),
      iconButton("close", "common.close", () => send("close")),
    ),
    form.element,
    h("div", { class: "row spread" }, found, faults, pager),
    rows,
  );

  /** @param {any} view */
  function draw(view) {
    page = view.page;
    name.textContent = view.name;
    const key = view.query.by_position ? "collection.foundHere" : "collection.found";
    const count = t(key, { found: view.found, count: view.games });
    say(found, count);
    found.dataset.found = view.found;
    faults.hidden = !view.errors;
    faulty.checked = view.query.faulty;
    faultCount.textContent = t("collection.faulty", { count: view.errors });
    pager.hidden = view.pages < 2;
    pageNumber.textContent = `${page + 1} / ${view.pages}`;
    [earlier.disabled, later.disabled] = [page === 0, page + 1 >= view.pages];
    // Rows that are rebuilt while indexing would lose the focus and a click.
    refill(rows, [count, view.rows], () =>
      view.rows.map((/** @type {Row} */ row) => gameRow(send, row)),
    );
    form.draw(view.query);
    position.draw(view);
  }

  return { element: h("div", { class: "collection" }, list, position.element), draw };
}
