// A puzzle that is only a position: the visitor plays it out against the engine.

import { linkedBoard } from "../board/opening.js";
import { ruleSet } from "../board/rules.js";
import { gameAt } from "../game/layout.js";
import { playout } from "../playout/playout.js";
import { onReword, t } from "../shell/i18n.js";
import { startPython } from "../shell/python.js";
import { h } from "../ui/dom.js";
import { startPythonOnUse, tell } from "./host.js";
import { bottomSide, credit, displayAsAsked } from "./stage.js";

/** @typedef {import("../views.js").AttemptView} AttemptView */

/**
 * @param {import("../shell/screens.js").Context} context
 * @param {Record<string, string>} params
 */
export async function showAttempt(context, params) {
  const parts = { opponent: "play.cpu", next: h("span", { hidden: true }), all: credit() };
  const screen = playout(context, parts);
  const board = await linkedBoard(params.fen, ruleSet(params));
  const { turn } = board;
  const goal = params.goal === "draw" ? "draw" : "win";
  let shown = /** @type {AttemptView} */ (
    /** @type {unknown} */ ({ ...gameAt(board), you: turn, goal, state: "yours" })
  );

  /** @param {AttemptView} view */
  function draw(view) {
    if (view.state === "solved" && shown.state !== "solved") tell("solved");
    shown = view;
    const title = t(`playout.goal.${view.goal}`, { side: view.you });
    screen.draw(view, { name: "embed", title, note: "" });
  }

  context.root.replaceChildren(screen.element);
  displayAsAsked(screen.board, params);
  draw(shown);
  screen.orient(bottomSide(params, turn));
  onReword(() => shown.board.early && draw(shown));
  // Python reads the looser forms of FEN, or says what is wrong.
  if (Object.keys(board.pieces).length) startPythonOnUse();
  else startPython();
  return draw;
}
