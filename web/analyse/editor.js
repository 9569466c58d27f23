// Setting up a position. Each change shows at once, so editing works before Python has loaded.
import { emptyBoard, opening } from "../board/opening.js";
import { ruleSet, squareName } from "../board/rules.js";
import { otherSide, SIDES } from "../board/sides.js";
import { pieceName } from "../board/squares.js";
import { pictureButton, pictureSlot } from "../picture/tools.js";
import { embedded } from "../shell/embedding.js";
import { t } from "../shell/i18n.js";
import { button, field, segmented, sideChooser, sizeChooser } from "../ui/controls.js";
import { h, say } from "../ui/dom.js";
import { announce, notify } from "../ui/notices.js";
import { watchPainting } from "./painting.js";
import { createPalette } from "./palette.js";

/**
 * @typedef {import("../board/types.js").BoardView} BoardView
 * @typedef {import("../views.js").SketchView} SketchView
 */

/** @type {(key: string, onchange: (isLight: boolean) => unknown) => ReturnType<typeof segmented>} */
const shadeChooser = (key, onchange) =>
  segmented(
    key,
    [false, true].map((value) => ({ value, t: `analyse.shade.${value ? "light" : "dark"}` })),
    onchange,
  );

/**
 * @param {object} calculator
 * @param {ReturnType<typeof import("../board/board.js").createBoard>} calculator.board
 * @param {ReturnType<typeof import("./seating.js").createSeating>} calculator.seating
 * @param {import("./screen.js").Send} calculator.send
 * @param {(position: BoardView) => void} calculator.preview
 * @param {() => void} calculator.ondone
 * @param {() => void} calculator.onpaste
 * @param {HTMLElement} calculator.query
 */
export function createEditor({ board, seating, send, preview, ondone, onpaste, query }) {
  /** Without one, as after a picture, a tap corrects a square. @type {string | undefined} */
  let brush;
  let position = emptyBoard(ruleSet());
  /** @type {SketchView} */
  let sketch = { is_possible: true, is_pictured: false, keeps_places: false, doubts: 0 };

  /** Shows what is likely to come of an intent, until Python answers. @param {Partial<BoardView>} changes */
  function foresee(changes) {
    preview({ ...position, moves: [], last: null, early: true, ...changes });
  }

  /** @param {Record<number, string | null>} changes */
  function edit(changes) {
    send("edit", { changes });
    const pieces = { ...position.pieces };
    for (const [square, piece] of Object.entries(changes)) {
      if (piece) pieces[square] = piece;
      else delete pieces[square];
      const content = piece ? pieceName(piece) : t("board.empty");
      announce(`${squareName(position.rules, Number(square))}, ${content}`);
    }
    foresee({ pieces });
  }

  /** @param {number} [square] */
  function tap(square) {
    if (!square) offerOtherSquares();
    else if (brush === undefined) send("correct", { square });
    else edit({ [square]: position.pieces[square] === brush ? null : brush || null });
  }

  /** A tap on an unused square of an empty board may be meant. */
  function offerOtherSquares() {
    if (Object.keys(position.pieces).length) return;
    const { mirrored, light } = seating.get();
    const run = () => seating.change({ mirrored: !mirrored, light: !light });
    notify(t("analyse.otherSquares"), { action: { text: t("analyse.useThem"), run } });
  }

  /** @param {import("../board/types.js").Side} side */
  function putAtBottom(side) {
    if (side === seating.get().bottom) return;
    if (brush && !Object.keys(position.pieces).length) brush = side[0];
    if (!sketch.keeps_places) {
      seating.change({ bottom: side });
      return draw(position);
    }
    send("invert");
    seating.show({ bottom: side });
    const mirror = position.size ** 2 / 2 + 1;
    const turned = Object.entries(position.pieces).map(([at, piece]) => [mirror - +at, piece]);
    foresee({ pieces: Object.fromEntries(turned), arrows: [] });
  }

  function clear() {
    send("clear");
    sketch = { ...sketch, keeps_places: true };
    brush = seating.get().bottom[0];
    foresee({ pieces: {}, arrows: [] });
  }

  async function reset() {
    send("reset");
    sketch = { ...sketch, keeps_places: false };
    preview(await opening(position.rules));
  }

  const palette = createPalette(
    (picked) => {
      brush = picked === brush && sketch.is_pictured ? undefined : picked;
      draw(position);
    },
    (piece, release) => {
      const square = board.squareUnder(release);
      if (square) edit({ [square]: piece });
    },
  );
  const bottom = sideChooser("analyse.bottom", putAtBottom);
  const seats = [...bottom.element.children];
  const turn = sideChooser("analyse.turn", (turn) => {
    send("set_turn", { turn });
    foresee({ turn });
  });
  const size = sizeChooser((size) => send("set_rules", { rules: position.rules.name, size }));
  const squares = shadeChooser("analyse.squares", (light) => {
    const was = seating.get();
    if (light !== was.light) seating.change({ light, mirrored: !was.mirrored });
  });
  const corner = shadeChooser("analyse.corner", (isLight) =>
    seating.change({ mirrored: isLight !== seating.get().light }),
  );
  const sizeField = field("common.boardSize", size.element);
  const guide = h("p", { class: "analyse-guide small" });
  const element = h(
    "section",
    { class: "card analyse-editor", label: "analyse.setUp" },
    pictureSlot,
    h(
      "div",
      { class: "analyse-choices analyse-sides" },
      field("analyse.bottom", bottom.element),
      field("analyse.turn", turn.element),
    ),
    h(
      "div",
      { class: "analyse-actions" },
      button("analyse.clear", clear, { icon: "trash" }),
      button("analyse.start", reset, { icon: "refresh" }),
      pictureButton("picture.open", "picture"),
      button("analyse.done", ondone, { icon: "check", kind: "primary" }),
    ),
    guide,
    h(
      "div",
      { class: "analyse-camera" },
      pictureButton("picture.take", "camera"),
      !embedded && h("p", { class: "small muted", t: "picture.hint" }),
      !embedded && button("analyse.paste", onpaste),
    ),
    h(
      "div",
      { class: "analyse-choices" },
      field("analyse.squares", squares.element),
      field("analyse.corner", corner.element),
      sizeField,
    ),
  );

  /** @param {BoardView} next @param {SketchView | null} [news] */
  function draw(next, news) {
    if (news && news.is_pictured !== sketch.is_pictured) {
      brush = news.is_pictured ? undefined : (brush ?? seating.get().bottom[0]);
    }
    [position, sketch] = [next, news ?? sketch];
    if (element.hidden) return;
    const seated = seating.get();
    palette.draw(brush, seated.bottom);
    bottom.set(seated.bottom, position.rules);
    for (const [index, side] of SIDES.entries()) {
      seats[index].ariaLabel = t("analyse.atBottom", { side });
    }
    turn.set(position.turn, position.rules);
    squares.set(seated.light);
    corner.set(seated.light !== seated.mirrored);
    size.set(position.size);
    sizeField.hidden = [8, 10].some(
      (size) => ruleSet({ rules: position.rules.name, size }).size !== size,
    );
    pictureSlot.hidden = !sketch.is_pictured;
    const ways = t("analyse.directions", { up: seated.bottom, down: otherSide(seated.bottom) });
    const help = brush !== undefined ? "editHelp" : sketch.doubts ? "doubtHelp" : "correctHelp";
    // Under a picture, a short phone shows only the first line.
    const sentences = [ways, t(`analyse.${help}`)];
    say(guide, (sketch.is_pictured ? sentences.reverse() : sentences).join(" "));
  }

  /** @type {import("../board/board.js").Editor} */
  const gestures = {
    tap,
    drag: (from, to) => edit({ [from]: null, ...(to && { [to]: position.pieces[from] }) }),
  };
  watchPainting(board, {
    size: () => position.size,
    begins: (square) => !element.hidden && (brush === "" || !(square && position.pieces[square])),
    paint: (square) => brush !== undefined && edit({ [square]: brush || null }),
    tap,
  });

  /** @param {boolean} isOpen */
  function show(isOpen) {
    // Beginning again would take the piece out of the user's hand.
    if (isOpen && !element.hidden) return;
    element.hidden = palette.element.hidden = !isOpen;
    board.edit(isOpen ? gestures : undefined);
    board.display({ directions: isOpen });
    if (!isOpen) sketch = { ...sketch, keeps_places: false, is_pictured: false };
    if (!sketch.is_pictured) brush = seating.get().bottom[0];
    if (isOpen) guide.before(query);
    draw(position);
  }
  return { element, palette: palette.element, draw, show };
}
