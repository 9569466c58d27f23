// The Puzzles tab: the ways to practise, and under them a puzzle or a page to start from.

import { rulesParams } from "../board/rules.js";
import { language, loadTexts, t } from "../shell/i18n.js";
import { href } from "../shell/routes.js";
import { h, refill, say } from "../ui/dom.js";
import { hasChosenRules, preferredRules, rulesChooser } from "../ui/rules.js";
import { lobby } from "./lobby.js";
import { table } from "./table.js";

/** @typedef {import("../views.js").PuzzlesView} View */

const WAYS = ["rated", "daily", "run", "themes", "mistakes"];

/** @param {string} way */
function wayLink(way) {
  const badge = h("span", { class: "puzzles-due", hidden: true });
  const name = h("span", { t: `puzzles.way.${way}` });
  const element = h("a", { href: href("puzzles", { way }), "data-way": way }, name, badge);

  /** @param {View} view */
  function draw(view) {
    const due = way === "mistakes" ? view.mistakes.due : 0;
    element.href = href("puzzles", { way, ...rulesParams(view.rules) });
    element.ariaCurrent = way === view.way ? "true" : null;
    const isWaiting = way === "daily" && view.is_daily_waiting;
    element.classList.toggle("puzzles-waiting", isWaiting);
    element.title = isWaiting ? t("puzzles.daily.waiting") : "";
    badge.hidden = !due;
    say(badge, `${due}`);
  }

  return { element, draw };
}

/**
 * @param {import("../shell/screens.js").Context} context
 * @returns {Promise<import("../shell/screens.js").Screen>}
 */
export async function mount({ root, send }) {
  await loadTexts("puzzles");
  /** @type {(rules: import("../board/types.js").Rules, isChosenHere: boolean) => void} */
  const prefer = ({ name, size }, isChosenHere) =>
    send("prefer", {
      rules: { rules: name, size },
      is_chosen_here: isChosenHere,
      is_only_met: !hasChosenRules(),
    });
  const links = WAYS.map(wayLink);
  const ways = h("nav", { class: "puzzles-ways", label: "puzzles.ways" });
  const chooser = rulesChooser((rules) => prefer(rules, true));
  const game = table(send);
  const cards = h("div", { class: "stack" }, h("p", { class: "muted", t: "puzzles.loading" }));
  const page = h("div", { class: "page puzzles-lobby" }, cards);
  ways.append(...links.map(({ element }) => element));
  game.element.hidden = true;
  root.append(ways, page, game.element);
  document.addEventListener("visibilitychange", () => {
    if (root.isConnected && !document.hidden) send("wake");
  });

  return {
    open({ rules, size, fen, game }) {
      if (!(rules || size || fen || game)) prefer(preferredRules(), false);
    },
    /** @param {View} view */
    draw(view) {
      if (game.element.hidden !== !view.solving) scrollTo(0, 0);
      [game.element.hidden, page.hidden] = [!view.solving, Boolean(view.solving)];
      for (const link of links) link.draw(view);
      const home = view.solving ? game.footer : page;
      if (chooser.element.parentNode !== home) home.append(chooser.element);
      chooser.set(view.rules);
      chooser.element.hidden = view.way === "mistakes" || view.run?.is_over === false;
      game.draw(view);
      refill(cards, !view.solving && [language(), view], () =>
        view.solving ? [] : lobby(view, send),
      );
    },
  };
}
