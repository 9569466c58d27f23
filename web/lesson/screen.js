// One task of a lesson: its board, what the coach says, and the way on.

import { createBoard } from "../board/board.js";
import { ruleSet, rulesParams } from "../board/rules.js";
import { celebrate } from "../game/celebration.js";
import { language, loadTexts, t } from "../shell/i18n.js";
import { href } from "../shell/routes.js";
import { showColours } from "../shell/settings.js";
import { bringIntoView } from "../ui/attention.js";
import { button } from "../ui/controls.js";
import { h, refill, say } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { rulesLabel } from "../ui/rules.js";
import { medalIcon } from "./medals.js";
import { targetLayer } from "./targets.js";
import { markedSquares, speech, standing } from "./words.js";

/** @typedef {import("../views.js").LessonView} View */

/** @param {View} view */
const taskLinks = ({ tasks, number }) =>
  tasks.map(({ link, medal }, index) => {
    const label = t(`lesson.task.${medal ?? "open"}`, { number: index + 1 });
    const props = { href: href("lesson", link), "aria-label": label, title: label };
    return h("a", { ...props, "aria-current": index + 1 === number && "step" }, medalIcon(medal));
  });

/**
 * @param {import("../shell/screens.js").Context} context
 * @returns {Promise<import("../shell/screens.js").Screen>}
 */
export async function mount({ root, send }) {
  await loadTexts("lessons");
  /** @type {View | undefined} */
  let shown;
  const board = createBoard({ onmove: (move) => send("move", move), typed: true, isQuiz: true });
  const targets = targetLayer();
  board.element.querySelector(".pieces")?.before(targets.element);

  const back = h("a", { class: "button quiet icon-only", label: "lesson.all" }, icon("previous"));
  const [title, tasks] = [h("h2"), h("nav", { label: "lesson.tasksOfStage" })];
  const [state, words, marked] = [h("strong"), h("p"), h("p", { class: "visually-hidden" })];
  const silver = h("p", { class: "muted small", t: "lesson.silver" });
  const coach = h("div", { class: "lesson-coach", role: "status" }, state, words, silver, marked);
  const restart = button("playout.restart", () => send("restart"), { icon: "refresh" });
  const hint = button("playout.hint", () => send("hint"), { icon: "hint" });
  const retry = button("lesson.retry", () => send("retry"), { icon: "undo", kind: "primary" });
  const onward = h("span");
  const next = h("a", { class: "button primary" }, onward, icon("next"));
  const actions = h("div", { class: "row fill lesson-actions" }, restart, hint, retry, next);
  const rules = rulesLabel();
  const stage = h(
    "div",
    { class: "stage lesson", hidden: true },
    h("div", { class: "lesson-head" }, back, title, tasks),
    h("div", { class: "stage-board" }, board.element),
    h("div", { class: "stage-panel" }, coach, actions, board.entry, h("div", {}, rules.element)),
  );
  const absence = h("p", { class: "muted" });
  const all = h("a", { class: "button", t: "lesson.all" });
  const empty = h("div", { class: "page" }, absence, h("div", {}, all));
  root.append(empty, stage);

  /** @param {string} key */
  function showNothing(key) {
    [shown, stage.hidden, empty.hidden] = [undefined, true, false];
    absence.dataset.t = key;
    absence.textContent = t(key);
  }

  /** @param {View} view */
  function drawControls(view) {
    const isOn = view.state === "yours" || view.state === "waiting";
    restart.disabled = view.plies === 0;
    hint.hidden = !isOn;
    hint.ariaDisabled = `${view.state !== "yours"}`;
    next.hidden = view.state !== "solved";
    retry.hidden = isOn || !next.hidden;
    next.href = view.next ? href("lesson", view.next) : back.href;
    const isLast = view.number === view.tasks.length;
    say(onward, t(view.next ? (isLast ? "lesson.nextStage" : "lesson.next") : "lesson.all"));
  }

  /** Brings forward what has just changed, for the eye and for the keyboard. @param {View} view */
  function follow(view) {
    const isAnother = JSON.stringify(view.address) !== JSON.stringify(shown?.address);
    if (isAnother) {
      board.element.querySelector(".celebration")?.remove();
      scrollTo(0, 0);
    } else if (view.state === shown?.state) return;
    else if (view.state === "wrong" || view.state === "solved") {
      bringIntoView(actions);
      (view.state === "wrong" ? retry : next).focus({ preventScroll: true });
      if (view.is_stage_done) celebrate(board.element, t("lesson.stageDone"));
    }
  }

  /** @param {View | import("../views.js").NoLessonView} view */
  function draw(view) {
    if (view.stage === null) return showNothing("lesson.missing");
    const hadFocus = [retry, next].some((each) => each === document.activeElement);
    [stage.hidden, empty.hidden] = [false, true];
    stage.dataset.state = view.state;
    showColours(root, view.board.rules);
    board.orient(view.board.rules.first_mover);
    board.draw(view.board);
    targets.draw(view);
    rules.set(view.board.rules);
    say(title, t(`lesson.stages.${view.stage}.name`));
    refill(tasks, [view.tasks, view.number, language()], () => taskLinks(view));
    say(state, standing(view));
    say(words, speech(view));
    silver.hidden = view.tasks[view.number - 1].medal !== "silver";
    say(marked, markedSquares(view));
    drawControls(view);
    follow(view);
    const square = board.element.querySelector("[data-square][tabindex='0']");
    if (hadFocus && view.state === "yours" && square instanceof HTMLElement) {
      square.focus({ preventScroll: true });
    }
    shown = view;
  }

  showNothing("lesson.loading");
  return {
    open(params) {
      back.href = all.href = href("learn", rulesParams(ruleSet(params)));
    },
    close: () => showNothing("lesson.loading"),
    draw,
  };
}
