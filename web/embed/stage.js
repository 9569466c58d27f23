// What the embedded game and puzzle share: a board that needs no Python, beside a panel.

import { after } from "../board/route.js";
import { ruleSet, rulesParams } from "../board/rules.js";
import { otherSide } from "../board/sides.js";
import { href } from "../shell/routes.js";
import { h } from "../ui/dom.js";
import { rulesLabel } from "../ui/rules.js";

/**
 * @typedef {import("../board/types.js").BoardView} BoardView
 * @typedef {import("../board/types.js").Side} Side
 * @typedef {ReturnType<typeof import("../board/board.js").createBoard>} Board
 */

/**
 * @param {BoardView} board
 * @param {import("../board/types.js").Route} route
 * @returns {BoardView}
 */
export const played = (board, route) => ({
  ...board,
  pieces: after(board.pieces, route),
  turn: otherSide(board.turn),
  last: route,
  moves: [],
  arrows: [],
});

/**
 * @param {Record<string, string>} params
 * @param {Side} usual
 */
export const bottomSide = ({ side }, usual) =>
  side === "black" || side === "white" ? side : usual;

/** @type {(board: Board, params: Record<string, string>) => void} */
export const displayAsAsked = (board, { mirrored, light }) =>
  board.display({ mirrored: Boolean(mirrored), lightSquares: Boolean(light) });

/** A link to the site, under the host's rules. @param {import("../board/types.js").Rules} rules */
export function credit(rules) {
  const address = href("play", rules.name === ruleSet().name ? {} : rulesParams(rules));
  return h("a", { class: "embed-credit small", href: address, target: "_blank" }, "Crownhead");
}

/**
 * @param {Board} board
 * @param {import("../board/types.js").Rules} rules
 * @param {HTMLElement[]} panel
 */
export function stage(board, rules, ...panel) {
  const label = rulesLabel();
  label.set(rules);
  const footer = h("div", { class: "row spread embed-footer" }, label.element, credit(rules));
  return h(
    "div",
    { class: "embed-stage" },
    board.element,
    h("div", { class: "embed-panel" }, ...panel, footer),
  );
}
