// An annotated game to step through. Python spelled out every move when the embed was made.
import { written } from "../analyse/written.js";
import { createBoard } from "../board/board.js";
import { onReword } from "../shell/i18n.js";
import { showColours } from "../shell/settings.js";
import { iconButton } from "../ui/controls.js";
import { h, reveal } from "../ui/dom.js";
import { shortcuts, stepper } from "../ui/stepper.js";
import { bottomSide, displayAsAsked, played, stage } from "./stage.js";
import { startBoard } from "./unpack.js";

/**
 * @typedef {object} Place
 * @property {import("../board/types.js").BoardView} board
 * @property {number} index among the written moves; the start's is -1
 * @property {Place} [parent]
 * @property {Place[]} children the main line first
 */

/** @param {import("../views.js").Replay} replay */
function placesOf(replay) {
  /** @type {Place[]} */
  const places = [
    { board: { ...startBoard(replay), arrows: replay.arrows }, index: -1, children: [] },
  ];
  for (const [index, { route, back, arrows }] of replay.steps.entries()) {
    const parent = places[places.length - back];
    const place = {
      board: { ...played(parent.board, route), arrows },
      index,
      parent,
      children: [],
    };
    parent.children.push(place);
    places.push(place);
  }
  return places;
}

/** @param {Place} place */
function endOfLine(place) {
  let end = place;
  while (end.children.length) [end] = end.children;
  return end;
}

/**
 * @param {HTMLElement} root
 * @param {import("../views.js").Replay} replay
 * @param {Record<string, string>} params
 */
export function showGame(root, replay, params) {
  const places = placesOf(replay);
  const [start, end] = [places[0], endOfLine(places[0])];
  const { rules } = start.board;
  let place = start;

  const board = createBoard();
  /** @param {MouseEvent} event */
  const onclick = ({ target }) => {
    const index = /** @type {Element} */ (target).closest("button")?.dataset.index;
    if (index) go(places[Number(index) + 1]);
  };
  const props = {
    class: "analyse-tree analyse-table",
    role: "group",
    label: "moves.title",
    tabindex: 0,
  };
  const list = h("div", { ...props, onclick });
  const steps = stepper((step) => {
    const [previous, next] = [place.parent, place.children[0]];
    go({ first: start, previous, next, last: endOfLine(place) }[step]);
  });
  const flip = iconButton("flip", "common.flip", board.flip);
  const facts = [replay.occasion, replay.result].filter(Boolean).join(" · ");
  const heading = h(
    "header",
    { hidden: !replay.players.length && !facts },
    h("strong", {}, replay.players.join(" – ")),
    h("p", { class: "muted small" }, facts),
  );

  /** @param {Place} [next] */
  function go(next) {
    if (!next) return false;
    place = next;
    board.draw(place.board);
    steps.draw(!place.parent, !place.children.length);
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const move = list.querySelector(`[data-index="${place.index}"]`);
    move?.setAttribute("aria-current", "step");
    if (place === end) list.scrollTo(0, list.scrollHeight); // The result stands there.
    reveal(list, move);
    return true;
  }

  function write() {
    list.replaceChildren(written({ ...replay, tags: { Result: replay.result } }));
    go(place);
  }

  /** @param {number} offset among the alternatives to the present move */
  const sideways = (offset) => () => {
    const siblings = place.parent?.children ?? [];
    return go(siblings[siblings.indexOf(place) + offset]);
  };
  shortcuts(list, { ArrowUp: sideways(-1), ArrowDown: sideways(1) });

  const controls = h("div", { class: "embed-steps" }, steps.element, flip);
  root.replaceChildren(stage(board, rules, heading, list, controls));
  showColours(root, rules, replay.red_first);
  board.orient(bottomSide(params, rules.first_mover));
  displayAsAsked(board, params);
  onReword(write);
  write();
}
