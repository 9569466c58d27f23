// Games against the computer, and for two players at one screen.
import { gameLayout } from "../game/layout.js";
import { sideName, t } from "../shell/i18n.js";
import { savedState } from "../shell/python.js";
import { href } from "../shell/router.js";
import { relay } from "../site.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { keep } from "./archive.js";
import { gameControls } from "./controls.js";
import { levelName } from "./levels.js";
import { chosenPreview, previewView, savedPreview } from "./preview.js";
import { onlineLink, setupCard } from "./setup.js";

/**
 * @typedef {object} PlayState
 * @property {import("./setup.js").Setup} setup
 * @property {boolean} underway
 * @property {boolean} thinking
 * @property {boolean} [loading] only in a preview, which has none of the rest
 * @property {number} [started]
 * @property {boolean} [canUndo]
 * @property {boolean} [canHint]
 * @property {boolean} [hintWanted]
 * @property {number} [hintsLeft]
 * @property {string | null} [hint]
 * @property {import("./archive.js").GameRecord | null} [record]
 *
 * @typedef {PlayState & Omit<import("../game/layout.js").GameView, "names" | "you" | "status">} PlayView
 */

/**
 * @param {import("../shell/screens.js").Context} context
 * @returns {import("../shell/screens.js").Screen}
 */
export function mount({ root, send }) {
  /** @type {PlayView | undefined} */
  let shown;
  /** Until Python's first view. @type {import("./preview.js").Preview | undefined} */
  let preview = savedPreview(savedState("play"));

  const layout = gameLayout({
    onmove(chosen) {
      send("move", chosen);
      if (preview) drawPanel({ .../** @type {PlayView} */ (shown), underway: true });
    },
    onjump: (ply) => send("show", { ply }),
  });
  const setup = setupCard((choice) => {
    send("choose", choice);
    drawPreview(choice);
  });
  const controls = gameControls(send, layout.resultActions);
  const showGames = async () => (await import("./games.js")).showGames(send, shown?.started);
  const more = h(
    "div",
    { class: "row fill play-more" },
    button("saved.title", showGames, { icon: "chart" }),
    h("a", { class: "button", href: href("analyse"), t: "play.setUp" }),
    relay && onlineLink("user", { mode: "account" }),
  );
  layout.panel.append(setup.element, controls.element);
  layout.footer.append(more);
  root.append(layout.element);

  /** @param {Record<string, string>} choices */
  async function drawPreview(choices) {
    if (!preview) return;
    preview = chosenPreview(preview, choices);
    const view = await previewView(preview);
    if (preview) draw(view);
  }

  /** @param {PlayView} view */
  function drawPanel(view) {
    setup.draw(view.setup);
    setup.element.hidden = view.underway;
    controls.draw(view);
  }

  /** @param {PlayView} view */
  function draw(view) {
    const [before, focused] = [shown, document.activeElement];
    shown = view;
    if (!view.loading) preview = undefined;
    const you = view.setup.mode === "cpu" ? view.setup.side : null;
    const sameGame = view.started !== undefined && view.started === before?.started;
    if (!sameGame) layout.orient(you ?? "black");
    /** @param {import("../board/types.js").Side} side */
    const name = (side) => {
      if (!you) return sideName(side);
      return side === you ? t("game.you") : levelName(view.setup.level);
    };
    const names = { black: name("black"), white: name("white") };
    layout.draw({ ...view, names, you, status: status(view) });
    drawPanel(view);
    if (root.contains(focused) && focused?.closest("[hidden]")) refocus();
    if (view.hint && view.hint !== before?.hint) announce(status(view));
    const earlier = (sameGame && before?.record) || null;
    const record = view.record ?? null;
    if (JSON.stringify(record) !== JSON.stringify(earlier)) keep(record, earlier);
  }

  /** The keyboard's place has gone with the button that had it, so offer the next step. */
  function refocus() {
    const next = shown?.outcome ? layout.resultActions : layout.board.element;
    const target = [...next.querySelectorAll("button")].find(({ tabIndex }) => tabIndex === 0);
    target?.focus({ preventScroll: true });
  }

  return { draw, open: drawPreview };
}

/** @param {PlayView} view */
function status(view) {
  if (view.loading && view.board.moves.length === 0) return t("play.loading");
  if (view.thinking) return t("play.thinking", { name: levelName(view.setup.level) });
  if (view.hintWanted) return t("play.hintWanted");
  if (view.hint) return t("play.hinted", { move: view.hint });
  if (view.setup.mode === "two") return t("game.toMove", { side: view.turn });
  return view.underway ? t("game.yourMove") : t("play.begin");
}
