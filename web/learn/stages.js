// One rule set's lessons, chapter by chapter, with what has been done.

import { geometry } from "../board/geometry.js";
import { ruleSet, rulesParams } from "../board/rules.js";
import { medalIcon } from "../lesson/medals.js";
import { thumbnail } from "../playout/thumbnail.js";
import { t } from "../shell/i18n.js";
import { href } from "../shell/routes.js";
import { h, refill, say } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

const FEWEST_SQUARES = 4;

/** @typedef {import("../views.js").CourseProgress} Progress */

/** @param {import("../views.js").CourseView} course */
export function stageList(course) {
  /** @param {string} stage */
  const linkTo = (stage) => href("lesson", { ...rulesParams(ruleSet(course)), stage });
  const cards = course.stages.map((stage) => stageCard(stage, linkTo(stage.name)));
  const chapters = [...new Set(course.stages.map(({ chapter }) => chapter))].map((chapter) =>
    h(
      "section",
      { class: "learn-chapter", "data-chapter": chapter },
      h("h3", { t: `lesson.chapters.${chapter}` }),
      h(
        "div",
        { class: "learn-stages" },
        ...cards.filter((card) => card.chapter === chapter).map(({ element }) => element),
      ),
    ),
  );
  const total = course.stages.reduce((sum, { tasks }) => sum + tasks, 0);
  const [tally, call] = [h("span", { class: "muted" }), h("span")];
  const bar = h("progress", { max: total, value: 0, label: "lesson.progress" });
  const onward = h("a", { class: "button primary" }, icon("play"), call);
  const summary = h(
    "section",
    { class: "card learn-summary" },
    h("div", { class: "row spread" }, h("h2", { t: "lesson.title" }), tally),
    bar,
    onward,
  );

  /** @param {Progress} [progress] absent until Python has read the library */
  function draw(progress) {
    const done = Object.values(progress?.medals ?? {}).flatMap((each) => each.filter(Boolean));
    const next = progress ? progress.next : course.stages[0].name;
    bar.value = done.length;
    say(tally, t(progress ? "lesson.tally" : "lesson.total", { done: done.length, total }));
    onward.hidden = !next;
    if (next) {
      const stage = t(`lesson.stages.${next}.name`);
      say(call, t(done.length ? "lesson.continue" : "lesson.start", { stage }));
      onward.href = linkTo(next);
    }
    for (const card of cards) card.draw(progress);
  }

  return { summary, chapters, draw };
}

/** @param {import("../views.js").StageView} stage @param {string} link */
function stageCard({ name, chapter, tasks, picture }, link) {
  const stars = h("span", { class: "learn-medals", role: "img" });
  const words = h(
    "span",
    {},
    h("strong", { t: `lesson.stages.${name}.name` }),
    h("span", { class: "muted small", t: `lesson.stages.${name}.about` }),
    stars,
  );
  const props = { class: "choice learn-stage", href: link, "data-stage": name };
  const element = h("a", props, closeUp(picture), words);

  /** @param {Progress} [progress] */
  function draw(progress) {
    const medals = progress?.medals[name] ?? Array(tasks).fill(null);
    const done = medals.filter(Boolean).length;
    refill(stars, medals, () => medals.map(medalIcon));
    stars.ariaLabel = t("lesson.tally", { done, total: tasks });
    element.classList.toggle("done", done === tasks);
    element.classList.toggle("next", progress?.next === name);
  }

  return { element, chapter, draw };
}

/** A diagram of only the part of the board where the pieces are. @param {import("../views.js").TaskView} task */
function closeUp(task) {
  const places = Object.keys(task.pieces).map(Number).map(geometry(task.size, task.you).place);
  const axes = [places.map(({ x }) => x), places.map(({ y }) => y)];
  const spans = axes.map((axis) => Math.max(...axis) - Math.min(...axis) + 1);
  const side = Math.max(FEWEST_SQUARES, ...spans);
  const corner = axes.map((axis, at) => {
    const centred = Math.min(...axis) - Math.floor((side - spans[at]) / 2);
    return Math.max(0, Math.min(centred, task.size - side));
  });
  const diagram = thumbnail(task);
  diagram.setAttribute("viewBox", `${corner.join(" ")} ${side} ${side}`);
  return diagram;
}
