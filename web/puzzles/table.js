// A puzzle on the board, with what is asked, what came of the try, and what to do next.

import { createBoard } from "../board/board.js";
import { playSound } from "../board/sounds.js";
import { language, t } from "../shell/i18n.js";
import { go } from "../shell/router.js";
import { href } from "../shell/routes.js";
import { showColours } from "../shell/settings.js";
import { bringIntoView } from "../ui/attention.js";
import { button, copy, iconButton } from "../ui/controls.js";
import { h, refill, say } from "../ui/dom.js";
import { moveList } from "../ui/movelist.js";
import { announce } from "../ui/notices.js";
import { rulesLabel } from "../ui/rules.js";
import { aboutCards } from "./cards.js";
import { promptText, promptTone } from "./prompt.js";
import { runGauges } from "./run.js";

/**
 * @typedef {import("../views.js").PuzzlesView} View
 * @typedef {import("../views.js").SolvingView} Solving
 * @typedef {import("../shell/screens.js").Context["send"]} Send
 */

/** The last move lands first. */
const CHIME_DELAY_MS = 300;

/** @param {Send} send @param {() => string} bottom */
function actionButtons(send, bottom) {
  /** @type {(use: (links: Record<string, Record<string, string>>) => unknown) => () => void} */
  const withLinks = (use) => async () => {
    const links = await send("links");
    if (links) use(links);
  };
  const analyse = withLinks(({ moves }) => go("analyse", { ...moves, side: bottom() }));
  const share = withLinks(({ puzzle }) => copy(href("puzzles", puzzle)));
  const embed = withLinks(async ({ puzzle }) =>
    (await import("../embed/dialog.js")).offerEmbed(puzzle, "puzzle"),
  );
  const buttons = {
    retry: button("puzzles.retry", () => send("retry"), { icon: "undo", kind: "primary" }),
    replay: button("puzzles.replay", () => send("retry"), { icon: "undo" }),
    next: button("puzzles.next", () => send("next"), { icon: "next", kind: "primary" }),
    hint: button("playout.hint", () => send("hint"), { icon: "hint" }),
    solution: button("puzzles.solution", () => send("give_away"), { icon: "flag" }),
    analyse: button("common.analyse", analyse, { icon: "search" }),
    share: button("puzzles.copyLink", share, { icon: "link" }),
    embed: button("puzzles.embed", embed, { icon: "code" }),
    stop: button("puzzles.run.stop", () => send("stop_run"), { icon: "stop" }),
  };

  /** @type {(view: View, solving: Solving) => void} */
  function draw({ run, way, is_daily_solved }, { state, goal }) {
    const isOver = state === "solved" || state === "shown";
    const isMissed = state === "wrong" || state === "close";
    // Any good move mends a mistake, which a link or an embed could not tell.
    const isShared = goal !== "better";
    /** @type {Record<string, boolean>} */
    const shown = run
      ? { stop: true }
      : {
          retry: isMissed,
          next: isOver,
          replay: isShared && state === "shown",
          hint: !isOver && !isMissed,
          solution: !isOver,
          analyse: isOver,
          share: isShared,
          embed: isShared && state === "solved",
        };
    for (const [name, element] of Object.entries(buttons)) element.hidden = !shown[name];
    const isStreakAtStake = way === "daily" && !is_daily_solved;
    buttons.replay.classList.toggle("primary", isStreakAtStake);
    buttons.next.classList.toggle("primary", !isStreakAtStake);
    buttons.hint.ariaDisabled = `${state !== "asking"}`;
  }

  return { element: h("div", { class: "game-actions" }, ...Object.values(buttons)), draw };
}

/** @param {View} view */
function standing({ way, streak, ended_streak, record }) {
  if (way !== "daily") return t("puzzles.ratingBrief", { rating: record.rating });
  if (streak) return t("puzzles.streakBrief", { count: streak });
  return t(ended_streak ? "puzzles.streakEnded" : "puzzles.startStreak");
}

/** @param {Send} send */
export function table(send) {
  /** @type {Solving | null} */
  let shown = null;
  const board = createBoard({
    onmove: (chosen) => send("move", chosen),
    typed: true,
    isQuiz: true,
  });
  const [label, gauges] = [rulesLabel(), runGauges()];
  const [disc, side] = [h("span", { class: "disc" }), h("strong")];
  const rating = h("span", { class: "puzzles-rating small" });
  const note = h("span", { class: "seat-note" }, label.element);
  const seat = h("div", { class: "seat" }, disc, side, note, rating, gauges.element);
  const prompt = h("p");
  const actions = actionButtons(send, board.bottom);
  const list = moveList((ply) => send("show", { ply }));
  const back = () => send("show", { ply: shown?.moves.length });
  const past = h(
    "div",
    { class: "banner game-past" },
    h("span", { class: "grow", t: "game.lookingBack" }),
    button("puzzles.back", back, { kind: "primary" }),
  );
  const flip = iconButton("flip", "common.flip", board.flip);
  const tools = h("div", { class: "row game-tools" }, board.entry, flip);
  const moves = h(
    "section",
    { class: "card game-moves", label: "game.moves" },
    list.element,
    tools,
  );
  const [about, footer] = [h("div", { class: "stack" }), h("div")];
  const response = h("div", { class: "stack puzzles-response" }, prompt, past, actions.element);
  const top = h("div", { class: "stage-board" }, board.element, seat);
  const panel = h("div", { class: "stage-panel" }, response, moves, about, footer);
  const element = h("div", { class: "stage puzzles" }, top, panel);

  /** @type {(view: View, solving: Solving) => void} */
  function drawPrompt(view, solving) {
    const text = promptText(view, solving);
    const isAnother = solving.key !== shown?.key;
    if (text !== prompt.textContent || isAnother) announce(text);
    say(prompt, text);
    prompt.className = `banner puzzles-prompt ${promptTone(view, solving)}`;
    past.hidden = solving.state !== "asking" || solving.ply === solving.moves.length;
    prompt.hidden = !past.hidden;
    if (!shown) return;
    const isNewState = solving.state !== shown.state;
    if (!isAnother && isNewState && solving.state === "solved") playSound("crown", CHIME_DELAY_MS);
    if (isAnother || isNewState || solving.hint_square !== shown.hint_square) {
      bringIntoView(response);
      bringIntoView(top);
    }
  }

  /** @param {View} view */
  function draw(view) {
    const { solving } = view;
    gauges.draw(view.run);
    if (solving && view.board) {
      showColours(element, view.board.rules);
      if (solving.key !== shown?.key) board.orient(solving.you);
      board.draw(view.board);
      label.set(view.board.rules);
      note.hidden = Boolean(view.run);
      disc.dataset.side = solving.you;
      say(side, t("puzzles.you", { side: solving.you }));
      rating.hidden = Boolean(view.run) || solving.goal === "better";
      say(rating, standing(view));
      element.dataset.puzzle = solving.state;
      drawPrompt(view, solving);
      actions.draw(view, solving);
      list.draw(view.run ? [] : solving.moves, solving.ply);
      const { themes, rating: difficulty } = solving;
      const state = [language(), themes, difficulty, { ...view, board: null, solving: null }];
      refill(about, state, () => aboutCards(view, solving));
    }
    shown = solving;
  }

  return { element, footer, draw };
}
