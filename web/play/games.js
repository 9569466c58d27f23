// The "Your games" dialog: the record against each level, the list of games, and export.
import { resultText } from "../game/layout.js";
import { language, t } from "../shell/i18n.js";
import { go } from "../shell/router.js";
import { button, download, iconButton } from "../ui/controls.js";
import { confirmed, dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import * as archive from "./archive.js";
import { LEVELS, levelName } from "./levels.js";

const PAGE = 20;
const EXPORT_BATCH = 50;
const STANDINGS = ["won", "drawn", "lost"];

/**
 * @typedef {import("../shell/screens.js").Context["send"]} Send
 * @typedef {object} Row
 * @property {number} started
 * @property {import("./setup.js").Setup} setup
 * @property {number} plies
 * @property {import("../game/layout.js").Outcome | null} outcome
 */

/** @param {Send} send @param {number} [current] when the game on the board started */
export async function showGames(send, current) {
  const summary = h("div", { class: "stack" });
  const list = h("ul", { class: "play-games" });
  const more = button("saved.more", showMore, { kind: "quiet" });
  const progress = h("progress", { label: "saved.exporting" });
  const exporter = button("saved.export", exportAll, { icon: "download" });
  more.hidden = progress.hidden = exporter.hidden = true;
  const box = dialog("saved.title", summary, exporter, progress, list, more);
  /** @type {archive.Entry | undefined} */
  let oldest;

  /**
   * Have Python read a batch of games, and set aside those that it cannot.
   * @param {"describe" | "export"} intent @param {archive.Entry[]} entries
   */
  async function read(intent, entries) {
    /** @type {any[] | undefined} */
    const results = await send(intent, { saved: entries.map(({ record }) => record) });
    const unreadable = entries.filter((_, index) => results?.[index] === null);
    if (unreadable.length > 0) await archive.setAside(unreadable).then(summarise);
    return results;
  }

  async function summarise() {
    const [count, aside] = await Promise.all([archive.countGames(), archive.setAsideRecords()]);
    const total = h("p", { class: "muted" }, count ? t("saved.count", { count }) : t("saved.none"));
    summary.replaceChildren(
      await recordTable(),
      total,
      ...(aside.length ? [asideNote(aside)] : []),
    );
    exporter.hidden = count === 0;
  }

  async function showMore() {
    more.disabled = true;
    const entries = await archive.olderGames(PAGE, oldest);
    const rows = (await read("describe", entries)) ?? [];
    list.append(
      ...entries.flatMap((entry, index) => (rows[index] ? item(entry, rows[index]) : [])),
    );
    oldest = entries.at(-1);
    more.hidden = entries.length < PAGE;
    more.disabled = false;
  }

  async function exportAll() {
    exporter.disabled = true;
    Object.assign(progress, { hidden: false, value: 0, max: await archive.countGames() });
    const games = [];
    let entries = await archive.olderGames(EXPORT_BATCH);
    while (entries.length > 0 && box.open) {
      const texts = await read("export", entries);
      if (!texts) break;
      games.push(...texts.filter(Boolean));
      progress.value += entries.length;
      entries = await archive.olderGames(EXPORT_BATCH, entries.at(-1));
    }
    if (entries.length === 0) download("crownhead.pdn", games.reverse().join("\n"), "text/plain");
    progress.hidden = true;
    exporter.disabled = false;
  }

  /** @param {archive.Entry} entry @param {Row} row */
  function item(entry, row) {
    const { record } = entry;
    const resume = () => {
      box.close();
      send("resume", { record });
    };
    const review = async () => {
      const params = await send("link", { record });
      box.close();
      if (params) go("review", params);
    };
    const remove = iconButton("trash", "saved.delete", async () => {
      if (!(await confirmed("saved.deleteQuestion", "saved.delete"))) return;
      await archive.forget(entry);
      element.remove();
      await summarise();
    });
    remove.disabled = row.started === current;
    const open = row.outcome ? button("common.review", review) : button("saved.resume", resume);
    const element = h("li", {}, description(row), open, remove);
    return element;
  }

  try {
    await summarise();
  } catch {
    summary.replaceChildren(h("p", { t: "saved.unavailable" }));
    return;
  }
  await showMore();
}

/** @param {Row} row */
function description({ started, setup, plies, outcome }) {
  const isSolo = setup.mode === "cpu";
  const who = isSolo ? levelName(setup.level) : t("play.two");
  const result = outcome ? resultText(outcome, isSolo ? setup.side : null) : t("saved.unfinished");
  const when = new Date(started).toLocaleDateString(language(), { dateStyle: "medium" });
  const facts = [when, `${setup.size}×${setup.size}`, t("saved.plies", { count: plies })];
  return h(
    "div",
    { class: "grow" },
    h("strong", {}, `${result} · ${who}`),
    h("div", { class: "muted small" }, facts.join(" · ")),
  );
}

async function recordTable() {
  const rows = LEVELS.map(async (level) => {
    const counts = await Promise.all(STANDINGS.map((each) => archive.countStanding(level, each)));
    const cells = counts.map((count) => h("td", {}, String(count)));
    return h("tr", {}, h("th", { scope: "row" }, levelName(level)), ...cells);
  });
  const headings = ["play.level", ...STANDINGS.map((standing) => `saved.${standing}`)];
  return h(
    "table",
    { class: "table play-record", label: "saved.record" },
    h("thead", {}, h("tr", {}, ...headings.map((key) => h("th", { scope: "col", t: key })))),
    h("tbody", {}, ...(await Promise.all(rows))),
  );
}

/** @param {unknown[]} records */
function asideNote(records) {
  const save = () => download("crownhead-unread.json", JSON.stringify(records), "application/json");
  const text = h("span", { class: "grow" }, t("saved.aside", { count: records.length }));
  return h("div", { class: "banner game-status" }, text, button("saved.downloadAside", save));
}
