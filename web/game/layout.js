// What every game looks like, local or online: two seats, the board, its state and the move list.
import { createBoard } from "../board/board.js";
import { otherSide, SIDES } from "../board/sides.js";
import { openingName, quietText, t } from "../shell/i18n.js";
import { showColours } from "../shell/settings.js";
import { bringIntoView } from "../ui/attention.js";
import { button, copy, iconButton } from "../ui/controls.js";
import { h, say } from "../ui/dom.js";
import { moveList } from "../ui/movelist.js";
import { rulesLabel } from "../ui/rules.js";
import { isVictory, resultCard, resultText } from "./result.js";
import { seat } from "./seat.js";

/**
 * @typedef {import("../board/types.js").Side} Side
 * @typedef {import("../views.js").GameView & Wording} GameView
 * @typedef {object} Wording
 * @property {Record<Side, string>} names
 * @property {Partial<Record<Side, string>>} [ratings]
 * @property {import("../views.js").ClockView | null} [clock]
 * @property {Side | null} you
 * @property {string} status empty where the screen says it another way
 * @property {string | null} [opening_name]
 */

/** A game to show until Python has loaded. @param {import("../board/types.js").BoardView} board */
export const gameAt = (board) => ({
  board,
  moves: [],
  ply: 0,
  turn: board.turn,
  quiet: null,
  outcome: null,
});

/**
 * @param {object} options
 * @param {(chosen: {move: string, fen: string}) => void} options.onmove
 * @param {(ply: number) => void} options.onjump
 * @param {(rules: import("../board/types.js").Rules) => void} [options.onrules] as for the board
 * @param {() => void} [options.onlabel] as for the rules' label
 * @param {boolean} [options.isQuiz] as for the board
 * @param {boolean} [options.isBrief] whether the status is short enough to stand in the near seat
 */
export function gameLayout({ onmove, onjump, onrules, onlabel, isQuiz, isBrief = false }) {
  /** @type {GameView | undefined} */
  let shown;
  const board = createBoard({ onmove, onrules, isQuiz, typed: true });
  const seats = { black: seat("black"), white: seat("white") };
  const [label, result, list] = [rulesLabel(onlabel), resultCard(), moveList(onjump)];
  const opening = h("p", { class: "muted small" });
  const status = h("span", { class: isBrief ? "game-status" : "game-status banner" });
  const past = h(
    "div",
    { class: "banner game-past", hidden: true },
    h("span", { class: "grow", t: "game.lookingBack" }),
    button("game.backToGame", () => shown && onjump(shown.moves.length), { kind: "primary" }),
  );
  const quiet = h("p", { class: "game-quiet small", role: "status", hidden: true });
  const panel = h("div", { class: "stack" });
  const [top, bottom, footer] = [h("div"), h("div"), h("div")];
  const tools = h(
    "div",
    { class: "row game-tools" },
    board.entry,
    iconButton("flip", "common.flip", () => orient(otherSide(board.bottom()))),
    iconButton("copy", "game.copyFen", () => shown && copy(shown.board.fen)),
  );
  const card = { class: "card game-moves", label: "game.moves" };
  const moves = h("section", card, opening, list.element, tools);
  const table = h("div", { class: "stage-board" }, top, board.element, bottom);
  const parts = [!isBrief && status, quiet, result.element, panel, moves, past, footer];
  const element = h("div", { class: "stage" }, table, h("div", { class: "stage-panel" }, ...parts));

  /** @param {Side} side to seat at the bottom */
  function orient(side) {
    const [near, far] = [seats[side], seats[otherSide(side)]];
    board.orient(side);
    top.replaceChildren(far.element);
    bottom.replaceChildren(near.element);
    far.note.replaceChildren(label.element);
    near.note.replaceChildren(isBrief ? status : "");
  }

  /** @param {string} text */
  async function celebrate(text) {
    (await import("./celebration.js")).celebrate(board.element, text);
  }

  /** For play to begin or go on. */
  function showBoard() {
    board.element.querySelector(".celebration")?.remove();
    bringIntoView(table);
  }

  /** Scrolls to a result as it comes, and back to the board for the next game. @param {GameView} view */
  function followOutcome({ outcome, you, moves }) {
    if (!shown || Boolean(shown.outcome) === Boolean(outcome)) return;
    if (outcome) bringIntoView(result.element);
    else showBoard();
    const wasPlayedHere = !shown.board.early && Math.abs(moves.length - shown.moves.length) <= 1;
    if (outcome && wasPlayedHere && isVictory(outcome, you)) celebrate(resultText(outcome, you));
  }

  /** Draws all but the board and the moves. @param {GameView} view */
  function word(view) {
    const isLookingBack = view.ply < view.moves.length;
    label.set(view.board.rules);
    say(
      opening,
      view.opening_name ? t("game.opening", { name: openingName(view.opening_name) }) : "",
    );
    opening.hidden = !view.opening_name;
    for (const side of SIDES) seats[side].draw(view);
    past.hidden = view.outcome !== null || !isLookingBack;
    status.hidden = view.outcome !== null || !view.status;
    say(status, isLookingBack ? t("game.earlier") : view.status);
    quiet.hidden = view.outcome !== null || !view.quiet;
    say(quiet, view.quiet ? quietText(view.quiet) : "");
    result.draw(view.outcome, view.you);
  }

  /** @param {GameView} view */
  function draw(view) {
    showColours(element, view.board.rules);
    board.draw(view.board);
    list.draw(view.moves, view.ply);
    word(view);
    followOutcome(view);
    shown = view;
  }

  orient("black");

  return {
    element,
    panel,
    footer,
    board,
    resultHead: result.head,
    resultActions: result.actions,
    orient,
    showBoard,
    celebrate,
    word,
    draw,
  };
}
