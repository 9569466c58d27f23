// The calculator: a board to move, edit or draw on, beside what the engine makes of it.
import { createBoard } from "../board/board.js";
import { emptyBoard, linkedBoard, opening } from "../board/opening.js";
import { ruleSet } from "../board/rules.js";
import { otherSide } from "../board/sides.js";
import { pictureSlot } from "../picture/tools.js";
import { embedded } from "../shell/embedding.js";
import { errorText, t } from "../shell/i18n.js";
import { savedState } from "../shell/keeping.js";
import { isBusy, startPython } from "../shell/python.js";
import { setAddress } from "../shell/router.js";
import { showColours } from "../shell/settings.js";
import { bringIntoView } from "../ui/attention.js";
import { button, iconButton } from "../ui/controls.js";
import { h, say } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { hasPreferredRules, preferredRules, rulesChooser } from "../ui/rules.js";
import { stepper } from "../ui/stepper.js";
import { isUndecided } from "./answer.js";
import { createEditor } from "./editor.js";
import { engineCards } from "./engine.js";
import { positionCard } from "./position.js";
import { queryBanner } from "./query.js";
import { createSeating } from "./seating.js";
import { evaluationCard } from "./terms.js";
import { treeCards } from "./tree.js";
import { typist } from "./typing.js";

/**
 * @typedef {import("../views.js").AnalyseView} View
 * @typedef {import("../board/types.js").BoardView} BoardView
 * @typedef {import("../shell/screens.js").Context["send"]} Send
 * @typedef {ReturnType<typeof typist>["type"]} Type
 * @typedef {"moving" | "editing" | "drawing"} Mode
 */

/**
 * The move that the user points at, or has to make on their own board, or else the best.
 * @param {View} view
 * @param {string} [pointed]
 */
function advice(view, pointed) {
  const { analysis, following, board } = view;
  const lines = analysis?.lines ?? [];
  const best = isUndecided(view) ? undefined : lines[0];
  const usual = following?.awaits_reply ? board.last : best;
  const shown = lines.find(({ move }) => move === pointed) ?? usual;
  return shown ? [{ path: shown.path, kind: "best" }] : [];
}

/** @param {import("../views.js").FaultView} fault */
const badLinkText = (fault) => t("analyse.badLink", { cause: errorText(fault) });

/**
 * @param {import("../shell/screens.js").Context} context
 * @returns {Promise<import("../shell/screens.js").Screen>}
 */
export async function mount({ root, listen, ...python }) {
  const typing = typist(python.send);
  const [send, ask, type] = [typing.after(python.send), typing.after(python.ask), typing.type];
  /** Undefined while the board shows something that Python has yet to hear. @type {View | undefined} */
  let view;
  let shown = emptyBoard(ruleSet());
  /** @type {string | undefined} */
  let pointed;
  /** What is being drawn. @type {import("../board/types.js").Arrow | undefined} */
  let stroke;
  let [answered, previews] = [false, 0];
  /** @type {Mode} */
  let mode = "moving";
  /** @type {Awaited<ReturnType<typeof import("./extras.js").createExtras>> | undefined} */
  let extras;

  listen((/** @type {import("../views.js").Undo} */ undo) => {
    const run = () => {
      pictureSlot.replaceChildren(); // What comes back may be from another picture.
      send("bring_back", { undo });
    };
    const action = { text: t("analyse.undo"), run };
    const lost = embedded && undo.lost !== "position" ? "moves" : undo.lost;
    notify(t(`analyse.lost.${lost}`), { action });
  });

  /** @param {import("../board/types.js").Rules} rules */
  const onrules = ({ name, size }) => send("set_rules", { rules: name, size });
  const board = createBoard({
    typed: true,
    onrules,
    onmove(chosen) {
      view = undefined;
      send("move", chosen);
    },
  });
  const seating = createSeating(board, send);
  const onplay = (/** @type {string} */ move) =>
    view && send("move", { move, fen: view.board.fen });
  const engine = engineCards(send, {
    onplay,
    onpoint(move) {
      if (move === pointed) return;
      pointed = move;
      drawBoard();
    },
  });
  const tree = treeCards({ send, type, entry: board.entry, ondraw: () => setMode("drawing") });
  const evaluation = evaluationCard(send);
  const query = queryBanner(send);
  const editor = createEditor({
    board,
    seating,
    send,
    preview,
    ondone: closeEditor,
    onpaste: () => position.paste(),
    query: query.element,
  });
  const latest = () => (isBusy("analyse") ? undefined : view);
  const position = positionCard({
    ask,
    send,
    link: async () => latest()?.link ?? ask("link"),
    onload: () => bringIntoView(board.element),
  });
  const steps = stepper((direction) => send("step", { direction }));
  const fault = h("p", { class: "banner bad", role: "alert", hidden: true });
  const rules = rulesChooser(onrules);
  rules.element.classList.add("analyse-rules");
  const setUp = button("analyse.edit", openEditor, { icon: "edit" });
  const putPenDown = button("analyse.done", () => setMode("moving"), { kind: "primary" });
  const turnRound = () => seating.change({ bottom: otherSide(board.bottom()) });
  const flip = iconButton("flip", "common.flip", turnRound);
  const tools = [rules.element, steps.element, editor.palette, flip, setUp, putPenDown];
  const toolbar = h("div", { class: "analyse-toolbar" }, ...tools);
  const first = h("div", { class: "stack analyse-first" }, fault, editor.element);
  const panel = [
    h("div", { class: "stack" }, first, engine.element, evaluation.element),
    h("div", { class: "stack" }, tree.list, tree.notes, position.element),
  ];
  root.append(
    h(
      "div",
      { class: "stage analyse" },
      h("div", { class: "stage-board" }, board.element, toolbar),
      h("div", { class: "stage-panel" }, ...panel),
    ),
  );

  async function loadExtras() {
    const { createExtras } = await import("./extras.js");
    /** @param {typeof stroke} next */
    const onstroke = (next) => {
      stroke = next;
      drawBoard();
    };
    extras = await createExtras({ board, send, type, onplay, onstroke, mode: () => mode });
    putPenDown.before(extras.pen.palette);
    fault.after(extras.pen.help);
    engine.element.after(extras.openings);
    tree.notes.after(extras.study);
    tree.list.after(extras.origin);
    showMode();
    if (view) extras.draw(view);
  }

  function openEditor() {
    send("set_up");
    setMode("editing");
    // Back then leads to what was here before.
    if (!embedded) setAddress(location.href, "pushState");
  }

  function closeEditor() {
    if (latest()?.sketch && view?.query) return query.insist();
    send("finish");
    setMode("moving");
  }

  function showMode() {
    const isEditing = mode === "editing";
    root.dataset.mode = mode;
    for (const part of [steps.element, flip, setUp]) part.hidden = mode !== "moving";
    putPenDown.hidden = mode !== "drawing";
    if (extras) extras.pen.palette.hidden = extras.pen.help.hidden = mode !== "drawing";
    editor.show(isEditing);
    if (!isEditing) first.append(query.element);
  }

  /** @param {Mode} next */
  function setMode(next) {
    if (next === mode) return;
    mode = next;
    const hadFocus = root.contains(document.activeElement);
    showMode();
    extras?.pen.putDown();
    drawBoard();
    const heir = { moving: setUp, drawing: putPenDown, editing: editor.palette.firstChild }[mode];
    if (hadFocus && heir instanceof HTMLElement) heir.focus({ preventScroll: true });
    if (!embedded) scrollTo(0, 0);
  }

  function drawBoard() {
    if (!view) return;
    const drawn = [...view.board.arrows, ...(stroke ? [stroke] : [])];
    const arrows = mode === "moving" ? [...drawn, ...advice(view, pointed)] : drawn;
    board.draw({ ...view.board, arrows });
  }

  /** @param {BoardView} next */
  function preview(next) {
    [view, shown] = [undefined, next];
    board.draw(next);
    rules.set(next.rules);
    editor.draw(next);
    engine.preview(next);
    position.draw(next, null);
  }

  /** @param {Record<string, string>} link */
  async function previewLink(link) {
    if (answered) return;
    const turn = ++previews;
    const start = await opening(ruleSet(link));
    const linked = await linkedBoard(link.fen === start.fen ? { ...link, fen: "" } : link);
    if (answered || turn !== previews) return;
    showColours(root, start.rules);
    seating.preview(link, start.rules);
    preview(linked);
    // Python reads the looser forms of FEN, or says what is wrong.
    if (!Object.keys(linked.pieces).length) startPython();
  }

  const host = embedded ? (await import("./host.js")).serveHost(send, previewLink) : undefined;
  showMode();

  return {
    async open(params) {
      // On a phone, a game that is opened from the cards below would arrive unseen.
      if (answered && !embedded) bringIntoView(board.element);
      const isAddressed = params.fen || params.size || params.rules || params.study;
      const { name, size } = preferredRules();
      if (!isAddressed && hasPreferredRules()) send("prefer_rules", { rules: name, size });
      const saved = savedState("analyse")?.link ?? { rules: name, size };
      const linked = isAddressed ? params : { ...saved, ...params };
      await previewLink(linked);
      if (params.edit) setMode("editing");
    },
    close: () => setMode("moving"),
    mayLeave() {
      typing.flush();
      return true;
    },
    reword() {
      editor.draw(shown);
      engine.preview(shown);
    },
    /** @param {View} next */
    draw(next) {
      if (typing.isHolding()) return;
      if (next.fault && fault.hidden && !embedded) bringIntoView(fault);
      fault.hidden = !next.fault;
      say(fault, next.fault ? (host?.refusalText ?? badLinkText)(next.fault) : "");
      host?.draw(next);
      // Python has refused the only position that an embed was given, so its view is of another.
      if (host && next.fault && !answered && !next.sketch) {
        if (next.searching) send("stop");
        return;
      }
      if (next.board.fen !== view?.board.fen) pointed = undefined;
      if (!answered && !embedded) loadExtras();
      [view, shown, answered] = [next, next.board, true];
      showColours(root, shown.rules, next.red_first, next.colours);
      seating.show(next.seating);
      if (next.sketch || mode === "editing") setMode(next.sketch ? "editing" : "moving");
      drawBoard();
      rules.set(shown.rules);
      editor.draw(shown, next.sketch);
      position.draw(shown, next.link, next.sketch?.is_possible === false);
      for (const part of [engine, query, tree, evaluation, extras]) part?.draw(next);
      steps.draw(!next.node.steps.includes("previous"), !next.node.steps.includes("next"));
    },
  };
}
