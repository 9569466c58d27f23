// The calculator: a board to move or edit on, beside what the engine makes of it.
import { createBoard } from "../board/board.js";
import { opening, sketch } from "../board/opening.js";
import { embedded } from "../shell/embedding.js";
import { errorText, t } from "../shell/i18n.js";
import { preference, setPreference } from "../shell/preferences.js";
import { savedState } from "../shell/python.js";
import { button, iconButton } from "../ui/controls.js";
import { h, say } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { stepper } from "../ui/stepper.js";
import { createEditor } from "./editor.js";
import { engineCard } from "./engine.js";
import { positionCard } from "./position.js";
import { evaluationCard } from "./terms.js";
import { treeCard } from "./tree.js";

/**
 * @typedef {import("./types.js").View} View
 * @typedef {import("../board/types.js").BoardView} BoardView
 */

/** The intents that may throw moves away. They answer with a link to the game as it was. */
const DESTRUCTIVE = ["edit", "load", "delete"];

/**
 * The best move and those about as good, or else the one that the user points at.
 * @param {View["analysis"]} analysis
 * @param {string} [pointed]
 */
function arrows(analysis, pointed) {
  const lines = analysis?.lines ?? [];
  const chosen = lines.filter(({ move }) => move === pointed);
  const shown = chosen.length ? chosen : lines.filter(({ equal }, index) => !index || equal);
  return shown.slice(0, 3).map(({ path }, index) => ({ path, kind: index ? "other" : "best" }));
}

/**
 * @param {import("../shell/screens.js").Context} context
 * @returns {Promise<import("../shell/screens.js").Screen>}
 */
export async function mount({ root, ...python }) {
  /** Undefined while the board shows something that Python has yet to hear. @type {View | undefined} */
  let view;
  /** @type {string | undefined} */
  let pointed;

  /** @type {(request: typeof python.send) => typeof python.send} */
  const undoable = (request) => async (intent, args) => {
    const answer = await request(intent, args);
    if (answer && DESTRUCTIVE.includes(intent)) {
      const action = {
        text: t("analyse.undo"),
        run: () => python.send("bring_back", { link: answer }),
      };
      notify(t("analyse.removed"), { action });
    }
    return answer;
  };
  const [send, ask] = [undoable(python.send), undoable(python.ask)];

  const board = createBoard({
    typed: true,
    onmove(chosen) {
      view = undefined;
      send("move", chosen);
    },
  });
  const editor = await createEditor({ board, send, preview });
  const engine = engineCard(send, {
    onplay: (move) => view && send("move", { move, fen: view.board.fen }),
    onpoint(move) {
      if (move === pointed) return;
      pointed = move;
      drawBoard();
    },
  });
  const cards = { tree: treeCard(send, board.entry), evaluation: evaluationCard(send) };
  const link = async () => view?.address ?? ask("link");
  const position = positionCard({ ask, link, bottom: board.bottom });
  const steps = stepper((direction) => send("step", { direction }));
  const fault = h("p", { class: "banner bad", role: "alert", hidden: true });
  const setUp = button("analyse.edit", () => toggleEditor(true), { icon: "edit" });
  const done = button("analyse.done", () => toggleEditor(false), { kind: "primary" });
  const flip = iconButton("flip", "common.flip", turnRound);
  const toolbar = h(
    "div",
    { class: "analyse-toolbar" },
    steps.element,
    editor.palette,
    flip,
    setUp,
    done,
  );
  const panel = [
    h("div", { class: "stack" }, fault, editor.element, engine.element, cards.evaluation.element),
    h("div", { class: "stack" }, cards.tree.element, position.element),
  ];
  root.append(
    h(
      "div",
      { class: "stage analyse" },
      h("div", { class: "stage-board" }, board.element, toolbar),
      h("div", { class: "stage-panel" }, ...panel),
    ),
  );

  /** @param {boolean} editing */
  function toggleEditor(editing) {
    const focused = toolbar.contains(document.activeElement);
    for (const part of [editor.element, editor.palette, done]) part.hidden = !editing;
    for (const part of [steps.element, setUp, cards.tree.element]) part.hidden = editing;
    board.edit(editing ? editor.gestures : undefined);
    if (focused) (editing ? done : setUp).focus();
    // Beside a board that stays in view, the editor's card may have scrolled away.
    if (editing) scrollTo(0, 0);
  }

  function turnRound() {
    board.flip();
    setPreference("analyse.bottom", board.bottom());
  }

  function drawBoard() {
    if (view) board.draw({ ...view.board, arrows: arrows(view.analysis, pointed) });
  }

  /** @param {BoardView} shown */
  function preview(shown) {
    view = undefined;
    board.draw(shown);
    editor.draw(shown);
    engine.preview(shown);
    position.draw(shown, { fen: shown.fen, size: `${shown.size}` });
  }

  /** @param {Record<string, string>} link */
  async function previewLink({ fen, size }) {
    const start = await opening(size === "10" ? 10 : 8);
    preview(fen && fen !== start.fen ? sketch(fen, start.size) : start);
  }

  const host = embedded ? (await import("./host.js")).serveHost(send, previewLink) : undefined;
  toggleEditor(false);
  board.orient(preference("analyse.bottom", "black") === "black" ? "black" : "white");
  let answered = false;

  return {
    async open(params) {
      if (params.side && params.side !== board.bottom()) turnRound();
      if (answered) return;
      await previewLink(params.fen || params.size ? params : (savedState("analyse")?.link ?? {}));
    },
    close: () => toggleEditor(false),
    /** @param {View} next */
    draw(next) {
      if (next.board.fen !== view?.board.fen) pointed = undefined;
      [view, answered] = [next, true];
      drawBoard();
      editor.draw(next.board);
      position.draw(next.board, next.address);
      for (const card of [engine, cards.tree, cards.evaluation]) card.draw(next);
      steps.draw(!next.tree.steps.includes("previous"), !next.tree.steps.includes("next"));
      fault.hidden = !next.fault;
      say(fault, next.fault ? t("analyse.badLink", { cause: errorText(next.fault) }) : "");
      host?.draw(next);
    },
  };
}
