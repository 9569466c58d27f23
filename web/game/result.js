// How a game ended, and what to do next.
import { outcomeText, t } from "../shell/i18n.js";
import { h, say } from "../ui/dom.js";
import { announce } from "../ui/notices.js";

/**
 * @typedef {import("../board/types.js").Side} Side
 * @typedef {import("../views.js").OutcomeView} Outcome
 */

/** @param {string} result */
export const typeset = (result) => result.replaceAll("1/2", "½").replace("-", "–");

export function resultCard() {
  const [headline, score, reason] = [h("h2"), h("span", { class: "game-score" }), h("p")];
  const actions = h("div", { class: "game-actions" });
  const head = h("div", { class: "game-headline" }, headline, score);
  const element = h("section", { class: "card game-result", hidden: true }, head, reason, actions);

  /** @param {Outcome | null} outcome @param {Side | null} you */
  function draw(outcome, you) {
    const isNews = element.hidden;
    element.hidden = outcome === null;
    if (!outcome) {
      delete element.dataset.result;
      return;
    }
    element.dataset.result = outcome.result;
    element.classList.toggle("game-won", isVictory(outcome, you));
    say(headline, resultText(outcome, you));
    say(reason, outcomeText(outcome));
    // Beside "You won", 0–1 would read as a loss.
    score.hidden = you !== null || outcome.result === "*";
    say(score, typeset(outcome.result));
    if (isNews) announce(`${headline.textContent}. ${reason.textContent}`);
  }

  return { element, head, actions, draw };
}

/** Whether someone at this screen has won. @type {(outcome: Outcome, you: Side | null) => boolean} */
export const isVictory = ({ winner }, you) => winner !== null && winner === (you ?? winner);

/**
 * The result in a word or two, as `you` would see it.
 * @param {Outcome} outcome
 * @param {Side | null} you
 * @param {string} [rules] their name, where they may not be the screen's
 */
export function resultText({ result, winner }, you, rules) {
  if (result === "*") return t("game.calledOff");
  if (!winner) return t("game.drawn");
  if (!you) return t("game.wins", { side: winner, rules });
  return winner === you ? t("game.won") : t("game.lost");
}
