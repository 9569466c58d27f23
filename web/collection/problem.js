// A problem from a collection, played out against the engine.
import { gameLayout } from "../game/layout.js";
import { t } from "../shell/i18n.js";
import { go } from "../shell/router.js";
import { button } from "../ui/controls.js";
import { h, say } from "../ui/dom.js";

/** @type {Record<string, string>} */
const TONES = { solved: "good", sound: "good", slipped: "bad", failed: "bad", refuted: "warn" };

/** @param {import("./browser.js").Send} send */
export function problem(send) {
  let number = 0;
  const layout = gameLayout({
    onmove: (chosen) => send("move", chosen),
    onjump: (ply) => send("look", { ply }),
  });
  const [title, task, standing] = [h("h2"), h("p"), h("p", { role: "status" })];
  const takeBack = button("problem.takeBack", () => send("take_back"), { icon: "undo" });
  const analyse = async () => go("analyse", await send("problem_link"));
  const controls = h(
    "div",
    { class: "game-controls" },
    button("problem.hint", () => send("hint"), { icon: "hint" }),
    takeBack,
    button("problem.restart", () => send("solve", { number }), { icon: "refresh" }),
    button("common.analyse", analyse, { icon: "search" }),
    button("problem.list", () => send("leave_problem"), { icon: "book" }),
    button("problem.next", () => send("solve_next"), { icon: "next" }),
  );
  layout.panel.append(h("section", { class: "card" }, title, task, standing, controls));

  /** @param {any} view */
  function draw(view) {
    if (view.number !== number || !view.moves.length) layout.orient(view.you);
    number = view.number;
    const names = {
      black: t("problem.engine"),
      white: t("problem.engine"),
      [view.you]: t("game.you"),
    };
    const status = t(view.turn === view.you ? "game.yourMove" : "problem.thinking");
    layout.draw({
      ...view,
      names,
      status: view.standing === "solved" ? t("problem.solved") : status,
    });
    title.textContent = view.title || t("collection.game", { number });
    task.textContent = t(`problem.${view.goal}`, { side: view.you });
    const text = view.standing === "open" ? "" : t(`problem.${view.standing}`);
    say(standing, text);
    standing.className = text && `banner ${TONES[view.standing]}`;
    standing.dataset.standing = view.standing;
    takeBack.disabled = !view.canTakeBack;
  }

  return { element: layout.element, draw };
}
