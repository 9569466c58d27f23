// The opening explorer: the book's moves, and how each move scored in the library's games.
import { language, openingName, t } from "../shell/i18n.js";
import { button } from "../ui/controls.js";
import { h, refill } from "../ui/dom.js";

/**
 * @typedef {import("../views.js").ExplorerView} ExplorerView
 * @typedef {import("../views.js").ExploredMove} ExploredMove
 */

/** @param {import("../views.js").ScoreView | null} score */
function scoreCell(score) {
  if (!score) return h("td", { class: "muted" }, "–");
  const shares = /** @type {const} */ (["won", "drawn", "lost"]).map((result) => {
    const share = h("span", { class: result });
    share.style.flex = `${score[result]}`;
    return share;
  });
  const results = t("openings.results", { ...score });
  return h(
    "td",
    { title: results },
    h(
      "div",
      { class: "row spread" },
      t("openings.games", { count: score.games }),
      score.percent !== null && h("strong", {}, `${score.percent}%`),
    ),
    h("div", { class: "analyse-shares", role: "img", "aria-label": results }, ...shares),
  );
}

/** @param {ExplorerView} explorer */
function noteOn({ is_counting, sources, moves, has_book }) {
  if (is_counting) return "counting";
  if (!sources.length) return "noGames";
  if (moves.length) return "scale";
  return has_book ? "unknown" : "unplayed";
}

/**
 * @param {object} calculator
 * @param {import("./screen.js").Send} calculator.send
 * @param {(move: string) => unknown} calculator.onplay
 */
export function openingsCard({ send, onplay }) {
  const name = h("span", { class: "small muted", lang: "en" });
  const table = h("table", { class: "table small" });
  const note = h("p", { class: "small muted" });
  const aboutBook = h("p", { class: "small muted", t: "openings.aboutBook" });
  const results = h("div", { class: "analyse-explored" }, table, aboutBook, note);
  const listBallots = async () => (await import("./ballots.js")).showBallots(await send("ballots"));
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    event.preventDefault();
    element.open = !element.open;
    send("explore", { is_open: element.open });
  };
  const ballots = button("openings.ballots", listBallots, { icon: "book" });
  const element = h(
    "details",
    { class: "card analyse-openings" },
    h("summary", { onclick }, h("span", { t: "openings.title" }), name),
    results,
    ballots,
  );

  /** @param {ExploredMove} explored */
  function row({ move, book, scores }) {
    // The second click of a double click would fall on a move of the next position.
    const onclick = (/** @type {MouseEvent} */ event) => event.detail < 2 && onplay(move);
    const badge = book && h("span", { class: "badge", t: "analyse.mark.book" });
    const play = h("button", { type: "button", "data-explored": move, onclick }, move, " ", badge);
    return h("tr", {}, h("th", { scope: "row" }, play), ...scores.map(scoreCell));
  }

  /** @param {ExplorerView} explorer */
  function rows({ moves, sources }) {
    const titles = ["move", ...sources].map((key) =>
      h("th", { scope: "col", t: `openings.${key}` }),
    );
    return moves.length ? [h("tr", {}, ...titles), ...moves.map(row)] : [];
  }

  /** @param {import("../views.js").AnalyseView} view */
  function draw({ explorer, node, board }) {
    name.textContent = openingName(node.opening);
    element.open = Boolean(explorer);
    if (!explorer) return;
    ballots.hidden = !explorer.has_book;
    const isCounting = explorer.is_counting;
    // What lies below stays put until the count is in.
    if (isCounting) results.style.minHeight ||= `${results.offsetHeight}px`;
    else results.style.minHeight = "";
    results.ariaBusy = `${isCounting}`;
    refill(table, [explorer, language()], () => rows(explorer));
    aboutBook.hidden = !explorer.moves.some(({ book }) => book);
    note.textContent = t(`openings.${noteOn(explorer)}`, { side: board.turn });
  }
  return { element, draw };
}
