// The list of endings, each with a small diagram.
import { geometry } from "../board/geometry.js";
import { t } from "../shell/i18n.js";
import { href } from "../shell/router.js";
import { h, svg } from "../ui/dom.js";

/**
 * @typedef {object} Ending
 * @property {string} name
 * @property {string} group
 * @property {"win" | "draw"} goal
 * @property {boolean} solved
 * @property {number} size
 * @property {import("../board/types.js").Side} you
 * @property {import("../board/types.js").Pieces} pieces
 */

/** @param {Ending} ending */
export const title = (ending) => t(`practice.names.${ending.name}`);

/** @param {Ending} ending */
export const goalText = (ending) => t(`practice.goal.${ending.goal}`, { side: ending.you });

/** @param {Ending[]} endings */
export function endingGroups(endings) {
  return [...new Set(endings.map(({ group }) => group))].map((group) =>
    h(
      "section",
      { class: "card" },
      h("h2", { t: `practice.groups.${group}` }),
      h(
        "div",
        { class: "practice-endings" },
        ...endings.filter((e) => e.group === group).map(link),
      ),
    ),
  );
}

/** @param {Ending} ending */
function link(ending) {
  return h(
    "a",
    { class: "choice", href: href("practice", { ending: ending.name }) },
    diagram(ending),
    h("strong", {}, title(ending)),
    h("span", {}, goalText(ending)),
    ending.solved && h("small", { class: "badge good", t: "practice.solved" }),
  );
}

/** @param {Ending} ending */
function diagram({ size, you, pieces }) {
  const { squares, place } = geometry(size, you);
  const dark = squares.map(place).map(({ x, y }) => `M${x} ${y}h1v1h-1z`);
  const discs = Object.entries(pieces).flatMap(([square, kind]) => {
    const { x, y } = place(Number(square));
    const centre = { cx: x + 0.5, cy: y + 0.5 };
    const disc = svg("circle", { ...centre, r: 0.4, "data-kind": kind });
    return "BW".includes(kind) ? [disc, svg("circle", { ...centre, r: 0.17 })] : [disc];
  });
  const props = { class: "practice-diagram", viewBox: `0 0 ${size} ${size}`, "aria-hidden": true };
  return svg("svg", props, svg("path", { d: dark.join("") }), ...discs);
}
