// The buttons of a game in progress, and those of its result.
import { ruleSet } from "../board/rules.js";
import { otherSide } from "../board/sides.js";
import { sideName, t } from "../shell/i18n.js";
import { go } from "../shell/router.js";
import { href } from "../shell/routes.js";
import { present } from "../ui/attention.js";
import { button } from "../ui/controls.js";
import { confirmed, dialog } from "../ui/dialog.js";
import { h, say } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { notify } from "../ui/notices.js";
import { rulesText } from "../ui/rules.js";
import { levelName, rivalName } from "./levels.js";

/**
 * @param {import("../shell/screens.js").Context["send"]} send
 * @param {ReturnType<typeof import("../game/layout.js").gameLayout>} layout
 */
export function gameControls(send, { board, resultHead, resultActions }) {
  /** @type {import("./screen.js").PlayView} */
  let shown;
  const isSolo = () => shown.setup.mode === "cpu";

  async function offerDraw() {
    if (!isSolo() && !(await confirmed("play.drawQuestion", "game.acceptDraw"))) return;
    if ((await send("offer_draw")) === false) {
      notify(t("play.drawDeclined", { name: rivalName(shown.setup.level) }));
    }
  }

  async function resign() {
    if (!isSolo()) askWhoResigns(shown.board.rules, (side) => send("resign", { side }));
    else if (await confirmed("game.resignQuestion", "game.resign")) send("resign");
  }

  /** Asks first, if the help would forfeit the points for a win. @param {"undo" | "hint"} help */
  async function takeHelp(help) {
    if (!shown[`can_${help}`]) return;
    const question = `play.unrates.${help}`;
    if (shown[`${help}_unrates`] && !(await confirmed(question, "play.unrates.yes"))) return;
    send(help);
  }

  async function abandon() {
    const { rating } = shown;
    if (rating?.is_at_stake && !(await confirmed("play.leaveBehind", "game.newGame"))) return;
    send("new_game");
    notify(t("play.kept"));
  }

  /** @param {string} screen */
  async function openIn(screen) {
    const params = await send("link");
    if (params) go(screen, { ...params, side: board.bottom() });
  }

  const analyse = () => button("common.analyse", () => openIn("analyse"), { icon: "search" });
  const undo = button("play.undo", () => takeHelp("undo"), { icon: "undo" });
  const hintText = h("span");
  const onclick = () => takeHelp("hint");
  const hint = h("button", { type: "button", class: "button", onclick }, icon("hint"), hintText);
  const endings = [
    button("game.offerDraw", offerDraw, { icon: "handshake" }),
    button("game.resign", resign, { icon: "flag" }),
  ];
  const exits = h(
    "div",
    { class: "game-controls play-exits", hidden: true },
    analyse(),
    button("game.newGame", abandon, { icon: "plus" }),
  );
  const element = h("div", { class: "game-actions", hidden: true }, undo, hint, ...endings);
  const stakes = h("p", { class: "muted small", role: "status" });
  const paused = h(
    "div",
    { class: "banner play-paused", hidden: true },
    h("span", { class: "grow", t: "play.paused" }),
    button("play.resume", () => send("resume"), { kind: "primary" }),
  );
  const lessons = h("a", { class: "play-lessons", href: href("learn"), t: "play.lessons" });
  resultHead.append(lessons);
  resultActions.append(
    button("game.rematch", () => send("rematch"), { icon: "refresh", kind: "primary" }),
    button("common.review", () => openIn("review"), { icon: "chart" }),
    analyse(),
    button("game.newGame", () => send("new_game"), { icon: "plus" }),
  );

  /** @param {import("./screen.js").PlayView} view */
  function draw(view) {
    shown = view;
    const isOver = view.outcome !== null || view.is_over === true;
    // Before the first move there is nothing to control but the hint.
    for (const control of endings) control.hidden = !view.underway;
    exits.hidden = !view.underway || isOver;
    lessons.hidden = !view.suggests_lessons;
    undo.hidden = !view.underway;
    hint.hidden = !isSolo();
    say(stakes, stakesText(view));
    stakes.hidden = !stakes.textContent;
    present(paused, Boolean(view.is_paused));
    hint.classList.toggle("play-alone", !view.underway);
    element.hidden = isOver || !(view.underway || isSolo());
    // Unlike `disabled`, this keeps the keyboard's focus.
    undo.ariaDisabled = `${!view.can_undo}`;
    hint.ariaDisabled = `${!view.can_hint}`;
    hintText.textContent = t("play.hint", { left: view.hints_left ?? "…" });
  }

  return { element, exits, stakes, paused, draw };
}

/** What the game means for the record and the rating. @param {import("./screen.js").PlayView} view */
function stakesText({ uncounted, rating, outcome }) {
  if (uncounted) return t(`play.uncounted.${uncounted}`);
  if (!rating) return "";
  const { points, change, is_settling } = rating;
  if (outcome && change === null) return "";
  const stakes = rating.is_helped ? "play.stakesAfterHelp" : "play.stakes";
  const text = t(outcome ? "game.yourRating" : stakes, { ...rating, rating: points });
  return is_settling ? t("play.settling", { text }) : text;
}

/**
 * @param {import("../board/types.js").Rules} rules
 * @param {(side: string) => unknown} resign
 */
function askWhoResigns(rules, resign) {
  const sides = [rules.first_mover, otherSide(rules.first_mover)].map((side) =>
    h(
      "button",
      { class: "button", onclick: () => resign(side) },
      h("span", { class: "disc", "data-side": side }),
      sideName(side, rules),
    ),
  );
  dialog("play.whoResigns", h("form", { method: "dialog", class: "row fill" }, ...sides));
}

/**
 * Asks before another game takes the place of the one in progress.
 * @param {import("../shell/screens.js").Context["send"]} send
 */
export function newGameOffer(send) {
  /** @type {HTMLDialogElement | undefined} */
  let box;

  /** @param {import("../views.js").SetupView | null} [setup] @param {boolean} [isAtStake] */
  function draw(setup, isAtStake) {
    if (!setup) return box?.close("withdrawn");
    if (box) return;
    const opponent = setup.mode === "cpu" ? levelName(setup.level) : t("play.two");
    const answers = h(
      "form",
      { method: "dialog", class: "row fill" },
      h("button", { class: "button", t: "play.offered.start", value: "start" }),
      h("button", { class: "button primary", t: "play.offered.stay", autofocus: true }),
    );
    const text = t("play.offered.text", { opponent, board: rulesText(ruleSet(setup)) });
    const warning = isAtStake && h("p", { t: "play.offered.behind" });
    const asked = dialog("play.offered.title", h("p", {}, text), warning, answers);
    asked.onclose = () => {
      box = undefined;
      if (asked.returnValue === "withdrawn") return;
      send("answer_offer", { start: asked.returnValue === "start" });
    };
    box = asked;
  }

  return { draw };
}
