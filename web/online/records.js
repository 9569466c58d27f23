// The tables of an account: statistics, the leaderboard and past games.
import { otherSide } from "../board/sides.js";
import { language, t } from "../shell/i18n.js";
import { go } from "../shell/router.js";
import { button, sizeChooser } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { on, session, tell } from "./connection.js";

/** @typedef {import("../ui/dom.js").Child} Child */

/** @param {string} key @param {Child[]} content */
export const card = (key, ...content) =>
  h("section", { class: "card" }, h("h2", { t: key }), ...content);

/** A table that says so when it is empty. @param {string[]} columns */
function table(columns) {
  const heads = columns.map((column) => h("th", { scope: "col", t: `account.column.${column}` }));
  const body = h("tbody");
  const grid = h("table", { class: "table" }, h("thead", {}, h("tr", {}, ...heads)), body);
  const none = h("p", { class: "muted", t: "account.none" });
  /** @param {Child[][]} rows */
  const fill = (rows) => {
    [grid.hidden, none.hidden] = [rows.length === 0, rows.length > 0];
    body.replaceChildren(
      ...rows.map((row) => h("tr", {}, ...row.map((cell) => h("td", {}, cell)))),
    );
  };
  return { element: h("div", {}, grid, none), fill };
}

export function statisticsCard() {
  /** @type {Record<string, number>[]} */
  let boards = [];
  const columns = ["rating", "wins", "draws", "losses"];
  const { element, fill } = table(["board", ...columns]);
  const draw = () =>
    fill(boards.map((row) => [t(`common.size${row.size}`), ...columns.map((key) => row[key])]));
  on("profile", ({ statistics }) => {
    boards = statistics;
    draw();
  });
  const help = h("p", { class: "muted small", t: "account.ratingHelp" });
  return { element: card("account.statistics", element, help), draw, load: () => tell("profile") };
}

export function leaderboardCard() {
  let size = 8;
  /** @type {{name: string, rating: number, games: number}[]} */
  let leaders = [];
  const load = () => tell("leaderboard", { size });
  const board = sizeChooser((chosen) => {
    size = chosen;
    load();
  });
  board.set(size);
  const { element, fill } = table(["rank", "player", "rating", "games"]);
  const draw = () =>
    fill(
      leaders.map(({ name, rating, games }, index) => {
        const player = h(name === session.name ? "strong" : "span", {}, name);
        return [index + 1, player, rating, games];
      }),
    );
  on("leaderboard", ({ players }) => {
    leaders = players;
    draw();
  });
  return { element: card("account.leaderboard", board.element, element), draw, load };
}

/** @param {import("../shell/screens.js").Context["send"]} send */
export function historyCard(send) {
  /** @type {import("./types.js").PastGame[]} */
  let games = [];
  const older = button("saved.more", () => tell("history", { before: games.at(-1)?.id }));
  const { element, fill } = table(["date", "opponent", "result", "game"]);

  /** @param {import("./types.js").PastGame} game */
  function row({ finished, size, side, opponent, winner, change, fen, moves }) {
    const names = { [side]: session.name, [otherSide(side)]: opponent };
    const analyse = async () =>
      go("analyse", await send("link", { size, fen, moves, names, winner }));
    const result = t(winner ? (winner === side ? "saved.won" : "saved.lost") : "saved.drawn");
    return [
      `${new Date(1000 * finished).toLocaleDateString(language())} · ${t(`common.size${size}`)}`,
      h("span", {}, opponent ?? t("online.guest")),
      change === null ? result : t("account.ratedResult", { result, change }),
      button("common.analyse", analyse, { kind: "quiet" }),
    ];
  }

  const draw = () => fill(games.map(row));
  on("history", (page) => {
    if (page.before === null) games = page.games;
    else if (page.before === games.at(-1)?.id) games.push(...page.games);
    older.hidden = !page.more;
    draw();
  });
  return { element: card("account.history", element, older), draw, load: () => tell("history") };
}
