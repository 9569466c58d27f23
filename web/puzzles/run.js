// The three-minute run: its clock and score beside the board, and its page before and after.
import { clockText, LOW_SECONDS } from "../game/clock.js";
import { t } from "../shell/i18n.js";
import { href } from "../shell/routes.js";
import { button } from "../ui/controls.js";
import { h, say } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announce } from "../ui/notices.js";
import { aside, card, figures } from "./cards.js";

/** @typedef {import("../views.js").RunView} Run */

const TICK_MS = 200;

export function runGauges() {
  /** @type {Run | null} */
  let live = null;
  let timer = 0;
  const [score, lives] = [h("strong"), h("span", { class: "puzzles-lives", role: "img" })];
  const clock = h("span", { class: "game-clock mono", role: "timer" });
  const element = h("span", { class: "puzzles-gauges" }, score, lives, clock);

  function tick() {
    clearTimeout(timer);
    if (!live) return;
    const seconds = Math.max(0, Math.ceil((live.deadline - Date.now()) / 1000));
    const isLow = seconds <= LOW_SECONDS;
    if (isLow && !clock.matches(".low")) announce(t("puzzles.run.low", { seconds }));
    clock.classList.toggle("low", isLow);
    say(clock, clockText(seconds));
    if (seconds) timer = window.setTimeout(tick, TICK_MS);
  }

  /** @param {Run | null} run */
  function draw(run) {
    if (live && run?.is_over) announce(t("puzzles.run.over", { score: run.score }));
    live = run?.is_over ? null : run;
    element.hidden = !live;
    tick();
    if (!live) return;
    say(score, t("puzzles.run.score", { score: live.score }));
    say(lives, "♥".repeat(live.lives));
    lives.ariaLabel = t("puzzles.run.lives", { lives: live.lives });
  }

  return { element, draw };
}

/** @param {Run} run */
function resultCard({ score, is_best, puzzles }) {
  const links = puzzles.map(({ link, is_solved }, index) =>
    h(
      "a",
      {
        class: `badge ${is_solved ? "good" : "bad"}`,
        href: href("puzzles", link),
        "aria-label": t(`puzzles.run.${is_solved ? "solved" : "missed"}`, { number: index + 1 }),
      },
      icon(is_solved ? "check" : "close"),
      index + 1,
    ),
  );
  return card(
    t("puzzles.run.over", { score }),
    is_best && h("p", { class: "banner good", t: "puzzles.run.best" }),
    h("div", { class: "row puzzles-done" }, ...links),
    links.length > 0 && aside(t("puzzles.run.again")),
  );
}

/** @type {(view: import("../views.js").PuzzlesView, onstart: () => unknown) => HTMLElement[]} */
export function runCards({ run, record }, onstart) {
  const start = card(
    t("puzzles.run.title"),
    !run && h("p", { t: "puzzles.run.help" }),
    figures({ best_run: record.best_run }),
    button("puzzles.run.start", onstart, { icon: "play", kind: "primary" }),
  );
  return run ? [resultCard(run), start] : [start];
}
