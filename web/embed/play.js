// A game against the computer. The play screen's Python runs it, behind fewer controls.
import { linkedBoard } from "../board/opening.js";
import { gameAt, gameLayout } from "../game/layout.js";
import { levelName, RIVALS, ratingText, rivalName, turnText } from "../play/levels.js";
import { onReword, t } from "../shell/i18n.js";
import { connect, python } from "../shell/python.js";
import { button, field } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { startPythonOnUse } from "./host.js";
import { bottomSide, credit, displayAsAsked } from "./stage.js";

/** @typedef {import("../views.js").GameView & Partial<import("../views.js").PlayView>} View */

const USUAL_LEVEL = "beginner";

/**
 * @param {HTMLElement} root
 * @param {Record<string, string>} params
 * @param {(fault: import("../shell/python.js").Refusal) => void} onfault
 */
export async function showPlay(root, params, onfault) {
  const { ask, send } = connect("play");
  const start = await linkedBoard(params);
  const { rules } = start;
  const you = bottomSide(params, start.turn);
  const waits = start.turn !== you;
  const board = waits ? { ...start, moves: [] } : start;
  /** @type {View} */
  let shown = gameAt(board);

  const layout = gameLayout({
    onmove(chosen) {
      shown = { ...shown, underway: true };
      send("move", chosen);
      drawPanel();
    },
    onjump: (ply) => send("show", { ply }),
  });
  const options = RIVALS.map((value) => h("option", { value, t: `level.${value}.name` }));
  const level = h("select", { onchange: restart }, ...options);
  level.value = params.level ?? USUAL_LEVEL;
  const levelField = field("play.level", level);
  const begin = button("embed.play.start", () => {}, { icon: "play", kind: "primary" });
  const undo = button("play.undo", () => send("undo"), { icon: "undo" });
  const hint = button("playout.hint", () => send("hint"), { icon: "hint" });
  const abandon = button("game.newGame", restart, { icon: "plus" });
  const controls = h("div", { class: "game-actions" }, begin, undo, hint, abandon);
  layout.panel.append(controls, levelField);
  layout.resultActions.append(button("game.newGame", restart, { icon: "plus", kind: "primary" }));
  layout.footer.append(credit(rules));

  function restart() {
    send("choose", { level: level.value });
  }

  function status() {
    if (shown.thinking) return t("play.thinking", { name: rivalName(level.value) });
    if (shown.hint_wanted) return t("play.hintWanted");
    if (shown.hint) return t("play.hinted", { move: shown.hint });
    if (!shown.setup && waits) return t("embed.play.waiting");
    return turnText(shown);
  }

  function drawPanel() {
    begin.hidden = !waits || Boolean(document.documentElement.dataset.engine);
    levelField.hidden = Boolean(shown.underway);
    undo.hidden = abandon.hidden = !shown.underway;
    hint.hidden = !begin.hidden;
    controls.hidden = Boolean(shown.outcome);
    undo.ariaDisabled = `${!shown.can_undo}`;
    hint.ariaDisabled = `${shown.can_hint === false}`;
  }

  function draw() {
    const opponent = levelName(level.value);
    const names = { black: opponent, white: opponent, [you]: t("game.you") };
    const ratings = { [you]: ratingText(shown) };
    layout.draw({ ...shown, names, ratings, you, status: status() });
    drawPanel();
  }

  root.replaceChildren(layout.element);
  layout.orient(you);
  displayAsAsked(layout.board, params);
  draw();
  // A move that Python has yet to hear of would be drawn back.
  onReword(() => (shown.setup || !shown.underway) && draw());
  python.addEventListener("status", drawPanel);
  python.addEventListener("view", (event) => {
    const { screen, view } = /** @type {CustomEvent} */ (event).detail;
    if (screen !== "play") return;
    shown = view;
    draw();
  });
  const { show: _, ...choices } = params;
  const game = { level: level.value, size: `${rules.size}`, ...choices, mode: "cpu", side: you };
  ask("open", { params: game }).catch(onfault);
  startPythonOnUse(start);
}
