// The moves of one line of play, in two columns, to step through.
import { h, reveal } from "./dom.js";
import { stepper } from "./stepper.js";

/** @typedef {import("../views.js").MoveView} ListedMove */

/** @param {(ply: number) => unknown} onjump 0 is the start */
export function moveList(onjump) {
  let [current, length] = [0, 0];
  const list = h("div", { class: "move-list", role: "group", label: "moves.title", tabindex: 0 });
  const steps = stepper((step) => {
    const ply = { first: 0, previous: current - 1, next: current + 1, last: length }[step];
    if (ply === current || ply < 0 || ply > length) return;
    current = ply;
    onjump(ply);
  });

  /** @type {(move: ListedMove, index: number) => HTMLElement[]} */
  const cells = ({ text, begins_pair, number, ply, mark }, index) => {
    const props = {
      type: "button",
      tabindex: -1,
      "data-ply": ply,
      class: begins_pair ? "first" : "second",
    };
    const cell = h(
      "button",
      { ...props, onclick: () => onjump(ply) },
      text,
      mark && h("b", {}, mark),
    );
    return begins_pair || index === 0 ? [h("span", {}, number), cell] : [cell];
  };

  /** @type {{content: string, cells: HTMLElement[]}[]} */
  const drawn = [];

  /**
   * A game grows by a move at a time, so the moves before the first change stay.
   * @param {ListedMove[]} moves
   */
  function fill(moves) {
    const contents = moves.map((move) => JSON.stringify(move));
    const changed = drawn.findIndex(({ content }, index) => content !== contents[index]);
    const outdated = changed < 0 ? [] : drawn.splice(changed);
    for (const cell of outdated.flatMap((move) => move.cells)) cell.remove();
    for (let index = drawn.length; index < moves.length; index++) {
      drawn.push({ content: contents[index], cells: cells(moves[index], index) });
      list.append(...drawn[index].cells);
    }
  }

  return {
    element: h("div", { class: "moves" }, list, steps.element),
    /**
     * @param {ListedMove[]} moves
     * @param {number} ply
     */
    draw(moves, ply) {
      fill(moves);
      const cell = list.querySelector(`[data-ply="${ply}"]`);
      if (!cell?.ariaCurrent) {
        list.querySelector("[aria-current]")?.removeAttribute("aria-current");
        cell?.setAttribute("aria-current", "step");
        requestAnimationFrame(() => reveal(list, cell));
      }
      [current, length] = [ply, moves.length];
      steps.draw(ply === 0, ply === length);
    },
  };
}
