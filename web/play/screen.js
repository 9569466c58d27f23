// Games against the computer, and for two players at one screen.

import { rulesParams } from "../board/rules.js";
import { otherSide } from "../board/sides.js";
import { gameAt, gameLayout } from "../game/layout.js";
import { accountLink } from "../online/account-link.js";
import { sideName, t } from "../shell/i18n.js";
import { preference, setPreference } from "../shell/preferences.js";
import { href } from "../shell/routes.js";
import { relay } from "../site.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announce, notify } from "../ui/notices.js";
import { hasPreferredRules, preferRules, preferredRules } from "../ui/rules.js";
import { gameControls, newGameOffer } from "./controls.js";
import { levelName, ratingText, rivalName, turnText } from "./levels.js";
import { chosenPreview, firstPreview } from "./preview.js";
import { setupCard } from "./setup.js";

/**
 * A preview has only a part of the view.
 * @typedef {import("../views.js").GameView & Omit<import("../views.js").PlayPreview, "board">
 *   & Partial<import("../views.js").PlayView> & {loading?: true}} PlayView
 */

/**
 * @param {import("../shell/screens.js").Context} context
 * @returns {import("../shell/screens.js").Screen}
 */
export function mount({ root, send, listen }) {
  /** @type {PlayView | undefined} */
  let shown;
  /** Until Python's first view. @type {ReturnType<typeof firstPreview> | undefined} */
  let preview = firstPreview();

  const layout = gameLayout({
    onmove(chosen) {
      send("move", chosen);
      if (!shown?.loading) return;
      shown = { ...shown, underway: true, board: { ...shown.board, moves: [] } };
      reword();
    },
    onjump: (ply) => send("show", { ply }),
    onrules(rules) {
      preferRules(rules);
      changeRules(rules);
    },
    onlabel: () => setup.chooseRules(),
    isBrief: true,
  });
  /** @type {ReturnType<typeof setupCard>} */
  const setup = setupCard(choose, (rules) => {
    keepOwnRules();
    if (shown?.underway) changeRules(rules);
    else choose(rulesParams(rules));
  });
  const controls = gameControls(send, layout);
  const offer = newGameOffer(send);
  const more = h(
    "div",
    { class: "row fill play-more" },
    h(
      "a",
      { class: "button", href: href("library", { shelf: "games" }) },
      icon("games"),
      h("span", { t: "play.games" }),
    ),
    h(
      "a",
      { class: "button", href: href("analyse", { edit: 1 }) },
      icon("edit"),
      h("span", { t: "play.setUp" }),
    ),
    relay && accountLink(),
  );
  layout.panel.append(controls.paused, setup.element, controls.element, controls.stakes);
  layout.footer.append(controls.exits, more);
  root.append(layout.element);
  listen(({ left }) => notify(t(`play.${left}`)));
  document.addEventListener("visibilitychange", () => document.hidden && pause());

  function pause() {
    if (shown?.setup.clock?.includes("+")) send("pause");
  }

  /** @param {Record<string, string>} choices */
  function choose(choices) {
    send("choose", choices);
    drawPreview(choices);
  }

  /** @param {import("../board/types.js").Rules} rules */
  function changeRules(rules) {
    send("change_rules", rulesParams(rules));
  }

  /** A first game is under the rules used elsewhere. @param {Record<string, string>} params */
  function open(params) {
    if (params.rules || params.size) keepOwnRules();
    const isFirst = !hasOwnRules() && Object.keys(params).length === 0;
    if (!isFirst || !hasPreferredRules()) return drawPreview(params);
    const choices = rulesParams(preferredRules());
    send("prefer_rules", choices);
    return drawPreview(choices);
  }

  /** @param {Record<string, string>} choices */
  async function drawPreview(choices) {
    if (!preview) return;
    preview = preview.then((before) => chosenPreview(before, choices));
    const view = await preview;
    if (preview !== undefined) draw({ ...view, ...gameAt(view.board), loading: true });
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
    if (!view.loading && view.underway) keepOwnRules();
    const isSameGame = view.started !== undefined && view.started === before?.started;
    if (!isSameGame) {
      layout.orient(playerOf(view) ?? view.board.rules.first_mover);
      layout.board.display({ mirrored: view.setup.mirrored, lightSquares: view.setup.light });
    }
    layout.draw(worded(view));
    drawPanel(view);
    const isHinted = view.hint && view.hint !== before?.hint;
    const beginsOrEnds = before && !before.loading && view.underway !== before.underway;
    if (!view.outcome && (isHinted || beginsOrEnds)) layout.showBoard();
    if (root.contains(focused) && focused?.closest("[hidden]")) refocus();
    if (isHinted) announce(status(view));
    offer.draw(view.offered, view.rating?.is_at_stake);
  }

  /** The keyboard's place has gone with the button that had it, so offer the next step. */
  function refocus() {
    const next = shown?.outcome ? layout.resultActions : layout.board.element;
    const target = [...next.querySelectorAll("button")].find(({ tabIndex }) => tabIndex === 0);
    target?.focus({ preventScroll: true });
  }

  function reword() {
    if (!shown) return;
    layout.word(worded(shown));
    drawPanel(shown);
  }

  function close() {
    offer.draw(null);
    pause();
  }

  return { draw, open, reword, close };
}

/** Whether rules have ever been chosen or linked here, or a game begun. */
const hasOwnRules = () => preference("play.hasOwnRules", false);
const keepOwnRules = () => hasOwnRules() || setPreference("play.hasOwnRules", true);

/** @param {PlayView} view */
const playerOf = ({ setup }) => (setup.mode === "cpu" ? setup.side : null);

/** @param {PlayView} view */
function worded(view) {
  const you = playerOf(view);
  /** @param {import("../board/types.js").Side} side */
  const name = (side) => {
    if (!you) return sideName(side, view.board.rules);
    return side === you ? t("game.you") : levelName(view.setup.level);
  };
  const names = { black: name("black"), white: name("white") };
  // A level's name alone, such as "Matched", could be taken for a person's.
  const ratings = you ? { [you]: ratingText(view), [otherSide(you)]: t("play.cpu") } : {};
  return { ...view, names, ratings, you, status: status(view) };
}

/** @param {PlayView} view */
function status(view) {
  if (view.loading && view.board.moves.length === 0) return t("play.loading");
  if (view.thinking) return t("play.thinking", { name: rivalName(view.setup.level) });
  if (view.hint_wanted) return t("play.hintWanted");
  if (view.hint) return t("play.hinted", { move: view.hint });
  if (view.setup.mode === "cpu") return turnText(view);
  // Next to the near player's clock, the far player's name would seem to label it.
  return view.clock?.running ? "" : t("game.toMove", { side: view.turn, rules: view.setup.rules });
}
