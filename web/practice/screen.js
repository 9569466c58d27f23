// Endgame practice: a list of endings, and a game against the tables.

import { playout } from "../playout/playout.js";
import { t } from "../shell/i18n.js";
import { href } from "../shell/routes.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { downloadCard } from "./download.js";
import { endingGroups, title } from "./endings.js";

/**
 * @param {import("../shell/screens.js").Context} context
 * @returns {import("../shell/screens.js").Screen}
 */
export function mount(context) {
  const groups = h("div", { class: "stack" }, h("p", { class: "muted", t: "practice.loading" }));
  const download = downloadCard();
  const list = h(
    "div",
    { class: "page" },
    h("p", { t: "practice.intro" }),
    groups,
    download.element,
  );
  const next = h("a", { class: "button" }, icon("next"), h("span", { t: "practice.next" }));
  const all = h("a", { class: "button", href: href("practice"), t: "practice.all" });
  const lesson = h("a", { t: "practice.lesson" });
  const game = playout(context, { opponent: "practice.opponent", next, all, more: lesson });
  game.element.hidden = true;
  context.root.append(list, game.element);

  /** @param {import("../views.js").PracticeView} view */
  function drawGame(view) {
    const { name, group } = view.ending;
    const isGraded = !["basic", "classic"].includes(group);
    const note = `${t(`practice.ideas.${name}`)} ${isGraded ? t("practice.graded") : ""}`;
    lesson.hidden = !view.lesson;
    lesson.href = href("lesson", view.lesson ?? {});
    next.href = href("practice", view.next ? { ending: view.next } : {});
    const caption = title(view.ending);
    game.draw(view, { name, title: caption, note, caption });
  }

  return {
    open: download.refresh,
    /** @param {import("../views.js").PracticeView | import("../views.js").EndingsView} view */
    draw(view) {
      const isListing = "endings" in view;
      if (game.element.hidden !== isListing) scrollTo(0, 0);
      [game.element.hidden, list.hidden] = [isListing, !isListing];
      if (isListing) groups.replaceChildren(...endingGroups(view.endings));
      else drawGame(view);
      download.reword();
    },
  };
}
