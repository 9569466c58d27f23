// A puzzle that is only a position: the visitor plays it out against the engine.

import { linkedBoard } from "../board/opening.js";
import { gameAt } from "../game/layout.js";
import { playout } from "../playout/playout.js";
import { onReword, t } from "../shell/i18n.js";
import { h } from "../ui/dom.js";
import { startPythonOnUse, tell } from "./host.js";
import { bottomSide, credit, displayAsAsked } from "./stage.js";

/** @typedef {import("../views.js").AttemptView} AttemptView */

/**
 * @param {import("../shell/screens.js").Context} context
 * @param {Record<string, string>} params
 */
export async function showAttempt(context, params) {
  const board = await linkedBoard(params);
  const next = h("span", { hidden: true });
  const screen = playout(context, { opponent: "play.cpu", next, all: credit(board.rules) });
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
  startPythonOnUse(board);
  return draw;
}
