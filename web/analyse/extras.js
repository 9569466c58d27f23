// The club player's parts of the calculator. They load after Python, and never in an embed.
import { h, loadStyles } from "../ui/dom.js";
import { openingsCard } from "./openings.js";
import { createPen } from "./pen.js";
import { studyCard } from "./study.js";

/**
 * @param {Parameters<typeof createPen>[0] & Parameters<typeof studyCard>[0]
 *   & Parameters<typeof openingsCard>[0]} calculator
 */
export async function createExtras(calculator) {
  await loadStyles(new URL("extras.css", import.meta.url));
  const study = studyCard(calculator);
  const openings = openingsCard(calculator);
  const origin = h("div", { class: "analyse-origin" });
  /** @type {Promise<ReturnType<typeof import("../collection/origin.js").originBar>> | undefined} */
  let bar;

  async function loadOriginBar() {
    const made = (await import("../collection/origin.js")).originBar();
    origin.append(made.element);
    return made;
  }

  return {
    pen: createPen(calculator),
    study: study.element,
    openings: openings.element,
    origin,
    /** @param {import("../views.js").AnalyseView} view */
    draw(view) {
      study.draw(view);
      openings.draw(view);
      if (view.origin) bar ??= loadOriginBar();
      bar?.then((made) => made.draw(view.origin));
    },
  };
}
