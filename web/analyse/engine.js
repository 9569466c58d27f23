// The engine's cards: its answer, and below that every move ranked and how hard to think.
import { quietText, t } from "../shell/i18n.js";
import { button, iconButton, segmented } from "../ui/controls.js";
import { h, say } from "../ui/dom.js";
import { answerCard } from "./answer.js";
import { followCard } from "./follow.js";
import { lineList } from "./lines.js";

/** @typedef {import("../views.js").AnalyseView} View */

const EFFORTS = ["fast", "standard", "deep", "endless"];

/** @type {(ranking: import("../views.js").RankingView, again: number | null) => string} */
function progress({ is_solved, open_depth: depth, nodes }, again) {
  if (is_solved) return t("analyse.solved");
  if (again) return t("analyse.again", { nodes: again });
  return t(depth ? "analyse.depth" : "analyse.unproved", { depth, nodes });
}

/** @param {View} view */
function remarks({ analysis, quiet }) {
  return [
    analysis?.forced &&
      t(analysis.lines.length > 1 ? "analyse.captures" : "analyse.onlyCapture", {
        move: analysis.lines[0].move,
      }),
    quiet && quietText(quiet),
  ].filter(Boolean);
}

/**
 * @param {import("./screen.js").Send} send
 * @param {Parameters<typeof lineList>[0]} handlers
 */
export function engineCards(send, handlers) {
  let size = 8;
  const answer = answerCard(() => send("configure"), handlers.onplay);
  const follow = followCard(send);
  const quiet = { kind: /** @type {const} */ ("quiet") };
  const stop = button("analyse.stop", () => send("stop"), { icon: "stop", ...quiet });
  const start = button("common.analyse", () => send("configure"), { icon: "play", ...quiet });
  const depth = h("span", { class: "grow small muted" });
  const options = EFFORTS.map((value) => ({ value, t: `analyse.effort.${value}` }));
  const effort = segmented("analyse.effort.title", options, (effort) =>
    send("configure", { effort }),
  );
  effort.set("standard");
  const notes = h("p", { class: "analyse-notes small" });
  const shallow = h("p", { class: "analyse-shallow small muted", t: "analyse.shallow" });
  const casual = button("analyse.toCasual", () => send("set_rules", { rules: "casual", size }));
  const warning = h("p", { class: "banner warn small", t: "rules.notInternational" });
  const lines = lineList(handlers);
  const whole = iconButton("lines", "analyse.wholeLines", () => {
    whole.ariaPressed = `${lines.element.classList.toggle("whole")}`;
  });
  whole.ariaPressed = "false";
  stop.hidden = start.hidden = casual.hidden = warning.hidden = shallow.hidden = true;
  const head = h("div", { class: "row" }, depth, whole, stop, start);
  const props = { class: "card analyse-ranking" };
  const ranking = h("div", props, head, lines.element, notes, casual, effort.element, shallow);
  const cards = [answer.element, warning, follow.element, ranking];
  const element = h("div", { class: "stack analyse-engine" }, ...cards);

  /** @param {View} view */
  function draw(view) {
    const { analysis, outcome, searching, board } = view;
    size = board.size;
    answer.draw(view);
    follow.draw(view.following);
    follow.element.hidden = !(view.following || board.moves.length);
    element.ariaBusy = `${searching}`;
    const [shown, other] = searching ? [stop, start] : [start, stop];
    const focused = document.activeElement === other;
    [shown.hidden, other.hidden] = [!(searching || analysis), true];
    if (focused) shown.focus();

    ranking.hidden = Boolean(outcome) || !(board.moves.length || searching || analysis);
    warning.hidden = !(size === 10 && board.rules.first_mover === "black");
    casual.hidden = !(analysis?.forced && board.rules.name === "english");
    depth.textContent = analysis && progress(analysis, view.nodes_again);
    if (analysis) depth.dataset.depth = `${analysis.depth}`;
    else delete depth.dataset.depth;
    // Not by the rows' own depths, which come and go as the search runs.
    shallow.hidden = board.moves.length < 2 || Boolean(analysis?.is_solved);
    effort.set(view.effort);
    say(notes, remarks(view).join(" "));
    const choices = new Set(board.moves.map(({ path }) => `${path[0]} ${path.at(-1)}`));
    lines.draw(analysis?.lines ?? [], choices.size);
  }

  /** @param {import("../board/types.js").BoardView} board */
  function preview(board) {
    answer.preview(board);
    follow.draw(null);
  }
  return { element, draw, preview };
}
