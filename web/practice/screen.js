// Endgame practice: a list of endings, and a game against the tables.
import { gameLayout } from "../game/layout.js";
import { t } from "../shell/i18n.js";
import { go, href } from "../shell/router.js";
import { button } from "../ui/controls.js";
import { h, say } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { downloadCard } from "./download.js";
import { endingGroups, goalText, title } from "./endings.js";

/**
 * @typedef {object} PracticeState
 * @property {import("./endings.js").Ending} ending
 * @property {string | null} next
 * @property {"yours" | "replying" | "slipped" | "drawn" | "won" | "held" | "unavailable"} state
 * @property {"draw" | "loss" | null} slippedTo
 * @property {number | null} movesLeft
 * @property {string | null} hint
 *
 * @typedef {PracticeState & Omit<import("../game/layout.js").GameView, "names" | "you" | "status">} PracticeView
 */

/**
 * @param {import("../shell/screens.js").Context} context
 * @returns {import("../shell/screens.js").Screen}
 */
export function mount({ root, send, ask }) {
  /** @type {PracticeView | undefined} */
  let shown;
  const groups = h("div", { class: "stack" }, h("p", { class: "muted", t: "practice.loading" }));
  const download = downloadCard();
  const list = h(
    "div",
    { class: "page" },
    h("p", { t: "practice.intro" }),
    groups,
    download.element,
  );

  const layout = gameLayout({
    onmove: (chosen) => send("move", chosen),
    onjump: (ply) => send("show", { ply }),
  });
  const [heading, goal, idea] = [h("h2"), h("p"), h("p", { class: "muted" })];
  const feedback = h("p", { class: "banner practice-feedback" });
  const toNext = () => go("practice", shown?.next ? { ending: shown.next } : {});
  const analyse = async () => go("analyse", await ask("link"));
  const controls = {
    next: button("practice.next", toNext, { icon: "next", kind: "primary" }),
    retry: button("engine.retry", () => send("retry"), { icon: "refresh", kind: "primary" }),
    hint: button("practice.hint", () => send("hint"), { icon: "hint" }),
    undo: button("practice.undo", () => send("undo"), { icon: "undo" }),
    restart: button("practice.restart", () => send("restart"), { icon: "refresh" }),
    analyse: button("common.analyse", analyse, { icon: "search" }),
  };
  const buttons = h("div", { class: "game-controls" }, ...Object.values(controls));
  layout.panel.append(feedback, buttons, h("section", { class: "card" }, heading, goal, idea));
  layout.footer.append(h("a", { class: "button", href: href("practice"), t: "practice.all" }));
  layout.element.hidden = true;
  root.append(list, layout.element);

  /** @param {PracticeView} view */
  function drawGame(view) {
    const { ending, state } = view;
    const before = shown;
    shown = view;
    if (ending.name !== before?.ending.name) layout.orient(ending.you);
    const names = { black: t("practice.opponent"), white: t("practice.opponent") };
    names[ending.you] = t("game.you");
    layout.draw({ ...view, names, you: ending.you, status: status(view) });
    heading.textContent = title(ending);
    goal.textContent = goalText(ending);
    const isNamed = ["basic", "classic"].includes(ending.group);
    idea.textContent = t(isNamed ? `practice.ideas.${ending.name}` : "practice.graded");

    const solved = state === "won" || state === "held";
    const news = feedbackText(view);
    if (news && news !== feedback.textContent) announce(news);
    if (view.hint && view.hint !== before?.hint) announce(status(view));
    say(feedback, news);
    feedback.hidden = !news;
    feedback.classList.toggle("good", solved);
    feedback.classList.toggle("bad", !solved);
    controls.next.hidden = !solved;
    controls.retry.hidden = state !== "unavailable";
    controls.hint.hidden = solved || state === "unavailable";
    controls.hint.ariaDisabled = `${state !== "yours"}`;
    controls.undo.disabled = controls.restart.disabled = view.moves.length === 0;
    controls.undo.classList.toggle("primary", state === "slipped" || state === "drawn");
  }

  return {
    open: download.refresh,
    /** @param {PracticeView | {endings: import("./endings.js").Ending[]}} view */
    draw(view) {
      if (layout.element.hidden !== "endings" in view) scrollTo(0, 0);
      layout.element.hidden = "endings" in view;
      list.hidden = !layout.element.hidden;
      if ("endings" in view) groups.replaceChildren(...endingGroups(view.endings));
      else drawGame(view);
      download.reword();
    },
  };
}

/** @param {PracticeView} view */
function status({ state, hint, movesLeft, ending }) {
  if (state === "replying") return t("practice.replying");
  if (state !== "yours") return "";
  if (hint) return t("practice.hinted", { move: hint });
  if (movesLeft === null) return goalText(ending);
  return t(`practice.left.${ending.goal}`, { count: movesLeft });
}

/** @param {PracticeView} view */
function feedbackText({ state, slippedTo, moves }) {
  if (state === "yours" || state === "replying") return "";
  if (state === "slipped") return t(`practice.slipped.${slippedTo}`, { move: moves.at(-1)?.text });
  return t(`practice.feedback.${state}`);
}
