// The lessons of the chosen rule set, and then its reference, with boards that can be played.

import { ruleSet, rulesParams } from "../board/rules.js";
import { loadTexts, translate } from "../shell/i18n.js";
import { go } from "../shell/router.js";
import { href } from "../shell/routes.js";
import { showColours } from "../shell/settings.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { preferredRules, rulesChooser } from "../ui/rules.js";
import { coursePage } from "./course.js";
import { stageList } from "./stages.js";

/** @typedef {import("../views.js").LearnView} LearnView */

/** @param {import("../shell/screens.js").Context} context @returns {Promise<import("../shell/screens.js").Screen>} */
export async function mount({ root, send }) {
  /** @type {[import("../views.js").CourseView[], unknown, unknown]} */
  const [courses] = await Promise.all([
    fetch(new URL("../lessons.json", import.meta.url)).then((response) => response.json()),
    loadTexts("learn"),
    loadTexts("lessons"),
  ]);
  /** By course. @type {{list: ReturnType<typeof stageList>, page: ReturnType<typeof coursePage>}[]} */
  const parts = [];
  let chosen = 0;
  /** @type {LearnView} */
  let shown = { begun: {}, progress: [] };
  // Reading about other rules does not choose them for play.
  const chooser = rulesChooser((rules) => go("learn", rulesParams(rules)), { remember: false });
  const [play, practice, analyse] = ["play", "practice", "analyse"].map((screen) =>
    h("a", { class: "button", href: href(screen), t: `learn.go.${screen}` }),
  );
  const [summary, chapters, body] = [1, 2, 3].map(() => h("div", { class: "learn-course" }));
  const reference = h("h2", { class: "learn-reference", t: "learn.reference", tabindex: "-1" });
  const toReference = () => {
    reference.focus({ preventScroll: true });
    reference.scrollIntoView();
  };
  const read = button("learn.read", toReference, { icon: "book" });
  root.append(
    h(
      "div",
      { class: "page learn" },
      summary,
      h("div", { class: "row learn-top" }, chooser.element, read),
      chapters,
      h("div", { class: "row" }, play, practice, analyse),
      reference,
      h("p", { class: "learn-lead", t: "learn.lead" }),
      body,
    ),
  );

  /** @param {Record<string, string>} params */
  function open(params) {
    const rules = params.rules || params.size ? ruleSet(params) : preferredRules();
    chosen = courses.findIndex((each) => ruleSet(each) === rules);
    const course = courses[chosen];
    parts[chosen] ??= { list: stageList(course), page: coursePage(course, send) };
    chooser.set(rules);
    showColours(root, rules);
    play.href = href("play", rulesParams(rules));
    // Naming the rules would clear the calculator's board.
    analyse.href = href("analyse", rules === preferredRules() ? {} : rulesParams(rules));
    practice.hidden = !course.has_practice;
    const { list, page } = parts[chosen];
    summary.replaceChildren(list.summary);
    chapters.replaceChildren(...list.chapters);
    body.replaceChildren(...page.elements);
    translate(root);
    draw(shown);
  }

  /** @param {LearnView} view */
  function draw(view) {
    shown = view;
    parts[chosen]?.list.draw(view.progress[chosen]);
    parts[chosen]?.page.draw(view.begun);
  }

  return { open, draw, reword: () => draw(shown) };
}
