// Setting up a position. Each change shows at once, so editing works before Python has loaded.
import { opening, sketch } from "../board/opening.js";
import { pieceElement } from "../board/pieces.js";
import { followDrag } from "../board/pointer.js";
import { pieceName } from "../board/squares.js";
import { t } from "../shell/i18n.js";
import { button, field, sideChooser, sizeChooser } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announce } from "../ui/notices.js";

/** @typedef {import("../board/types.js").BoardView} BoardView */

const BRUSHES = ["b", "B", "w", "W", ""];
const EMPTY = "B:W:B";

/** @param {string | null} piece */
const nameOf = (piece) => (piece ? pieceName(piece) : t("analyse.erase"));

/**
 * @param {object} calculator
 * @param {ReturnType<typeof import("../board/board.js").createBoard>} calculator.board
 * @param {import("./types.js").Send} calculator.send
 * @param {(position: BoardView) => void} calculator.preview
 */
export async function createEditor({ board, send, preview }) {
  let position = sketch("", 8);
  let brush = "b";
  /** @type {Record<number, BoardView>} */
  const starts = { 8: await opening(8), 10: await opening(10) };

  /**
   * @param {Record<number, string | null>} changes
   * @param {import("../board/types.js").Side} [turn]
   */
  function edit(changes, turn) {
    const pieces = { ...board.pieces() };
    for (const [square, piece] of Object.entries(changes)) {
      if (piece) pieces[square] = piece;
      else delete pieces[square];
      announce(`${square}, ${piece ? pieceName(piece) : t("board.empty")}`);
    }
    send("edit", { changes, turn });
    preview({
      ...position,
      pieces,
      turn: turn ?? position.turn,
      moves: [],
      last: null,
      arrows: [],
      early: true,
    });
  }

  /** @param {BoardView} next */
  function replace(next) {
    send("load", { fen: next.fen, size: next.size });
    preview(next);
  }

  /** @param {PointerEvent} press @param {string} piece */
  function dragOnto(press, piece) {
    const ghost = pieceElement(piece);
    ghost.classList.add("analyse-ghost");
    followDrag(press, {
      move({ clientX, clientY }) {
        ghost.style.translate = `${clientX}px ${clientY}px`;
        palette.append(ghost);
      },
      drop(event) {
        ghost.remove();
        const square = event && board.squareUnder(event);
        if (square) edit({ [square]: piece || null });
      },
    });
  }

  const brushes = BRUSHES.map((piece) => {
    const onclick = () => {
      brush = piece;
      draw(position);
    };
    const onpointerdown = (/** @type {PointerEvent} */ event) => piece && dragOnto(event, piece);
    const props = { type: "button", class: "button", "data-brush": piece, onclick, onpointerdown };
    return h("button", props, piece ? pieceElement(piece) : icon("erase"));
  });
  const palette = h(
    "div",
    { class: "analyse-palette", role: "group", label: "analyse.palette" },
    ...brushes,
  );

  const turn = sideChooser("analyse.turn", (side) => edit({}, side));
  const size = sizeChooser((size) => {
    if (size !== position.size) replace(starts[size]);
  });
  const element = h(
    "section",
    { class: "card" },
    h("h2", { t: "analyse.setUp" }),
    h("p", { class: "small muted", t: "analyse.editHelp" }),
    h(
      "div",
      { class: "row fill" },
      field("analyse.turn", turn.element),
      field("common.boardSize", size.element),
    ),
    h(
      "div",
      { class: "row fill" },
      button("analyse.clear", () => replace(sketch(EMPTY, position.size)), { icon: "trash" }),
      button("analyse.start", () => replace(starts[position.size]), { icon: "refresh" }),
    ),
  );

  /** @param {BoardView} next */
  function draw(next) {
    position = next;
    turn.set(position.turn);
    size.set(position.size);
    brushes.forEach((button, index) => {
      button.ariaLabel = button.title = nameOf(BRUSHES[index]);
      button.ariaPressed = `${BRUSHES[index] === brush}`;
    });
  }

  /** @type {import("../board/board.js").Editor} */
  const gestures = {
    tap: (square) => edit({ [square]: brush && board.pieces()[square] !== brush ? brush : null }),
    drag: (from, to) => edit({ [from]: null, ...(to && { [to]: board.pieces()[from] }) }),
  };
  return { element, palette, gestures, draw };
}
