// The Library tab: its shelves, the list of one, and the backup.

import { language, loadTexts, t } from "../shell/i18n.js";
import { href } from "../shell/routes.js";
import { button } from "../ui/controls.js";
import { h, refill, say } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { backupBar } from "./backup.js";
import { progressCards } from "./progress.js";
import { rowList, wording } from "./rows.js";
import { rulesFilter } from "./rules.js";
import { selectionBar } from "./selection.js";

/** @typedef {import("../views.js").LibraryView} View */

/** With their icons. */
const SHELVES = {
  games: "play",
  studies: "comment",
  collections: "games",
  progress: "chart",
  bin: "trash",
};

/** Where to go to fill an empty shelf. @type {Record<string, string | undefined>} */
const STARTS = { games: "play", studies: "analyse" };

/**
 * @param {import("../shell/screens.js").Context} context
 * @returns {Promise<import("../shell/screens.js").Screen>}
 */
export async function mount({ root, send }) {
  await loadTexts("library");
  const tabs = Object.entries(SHELVES).map(([shelf, picture]) => {
    const name = h("span", { t: `library.shelf.${shelf}` });
    return h("a", { href: href("library", { shelf }), "data-shelf": shelf }, icon(picture), name);
  });
  const search = () =>
    send("search", {
      query: query.value,
      folder: folders.value || null,
      rules: rules.value(),
      wording: wording(),
    });
  const rules = rulesFilter(search);
  const query = h("input", { type: "search", class: "grow", label: "library.search" });
  const folders = h("select", { label: "library.folder", onchange: search });
  query.addEventListener("input", search);
  const filters = h("div", { class: "row library-filters" }, query, folders, rules.element);
  const [list, selection, backup] = [rowList(send), selectionBar(send), backupBar(send, root)];
  const more = button("library.more", () => send("show_more"), { kind: "quiet" });
  const empty = h("p", { class: "muted", role: "status" });
  const importPdn = async () =>
    (await import("../collection/files.js")).openDialog("library.import");
  const importer = button("library.import", importPdn, { icon: "upload", kind: "primary" });
  const start = h("a", { class: "button primary" });
  const listing = h(
    "section",
    { class: "card", hidden: true },
    importer,
    filters,
    selection.element,
    empty,
    start,
    list.element,
    more,
  );
  const progress = h("div", { class: "stack" });
  const blocked = h("p", { class: "banner bad", t: "library.blocked", hidden: true });
  const job = h("progress", { class: "library-job", label: "library.working" });
  const shelves = h("nav", { class: "library-shelves", label: "library.shelves" }, ...tabs);
  root.append(
    h("div", { class: "page library" }, shelves, job, blocked, backup.element, listing, progress),
  );

  return {
    /** @param {View} view */
    draw(view) {
      for (const tab of tabs) tab.ariaCurrent = tab.dataset.shelf === view.shelf ? "true" : null;
      [job.hidden, job.value] = [view.job === null, view.job ?? 0];
      blocked.hidden = !view.is_blocked;
      [listing.hidden, progress.hidden] = [Boolean(view.progress), !view.progress];
      refill(progress, [language(), view.progress], () =>
        view.progress ? progressCards(view.progress, () => send("erase_progress")) : [],
      );
      backup.draw(view.total > 0);

      filters.hidden = view.total === 0;
      query.placeholder = t("library.search");
      if (query.value !== view.query) query.value = view.query;
      refill(folders, view.folders, () => [
        h("option", { value: "", t: "library.allFolders" }),
        ...view.folders.map((name) => h("option", { value: name }, name)),
      ]);
      [folders.value, folders.hidden] = [view.folder ?? "", view.folders.length === 0];
      rules.draw(view.rule_sets, view.rules);
      selection.draw(view);
      list.draw(view);
      more.hidden = view.rows.length >= view.found;
      empty.hidden = view.found > 0 || Boolean(view.progress);
      if (!empty.hidden)
        say(empty, t(view.total ? "library.noMatch" : `library.empty.${view.shelf}`));
      const screen = view.total === 0 && STARTS[view.shelf];
      start.hidden = !screen;
      if (screen) [start.href, start.textContent] = [href(screen), t(`library.start.${screen}`)];
      importer.hidden = view.shelf !== "collections";
    },
  };
}
