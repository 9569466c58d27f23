// The board: a position and its legal paths go in, and the move that the player chose comes out.
import { coloursOf, onReword, t } from "../shell/i18n.js";
import { h, refill, svg } from "../ui/dom.js";
import { moveEntry } from "./entry.js";
import { geometry as layOut } from "./geometry.js";
import { arrowMark, directionMarks, routeMarks } from "./marks.js";
import { emptyBoard } from "./opening.js";
import { pieceLayer } from "./pieces.js";
import { watchPointer } from "./pointer.js";
import { after, following, midway, moveBetween, samePieces, waysTo } from "./route.js";
import { ruleSet } from "./rules.js";
import { otherSide } from "./sides.js";
import { announceMove, announceTargets } from "./speech.js";
import { squareLayer } from "./squares.js";
import { boardTip } from "./tip.js";

/**
 * @typedef {import("./types.js").BoardView} BoardView
 * @typedef {import("./types.js").Route} Route
 * @typedef {import("./types.js").Side} Side
 * @typedef {{tap(square: number): void, drag(from: number, to?: number): void}} Editor
 *
 * @typedef {object} Display how a board is shown, to match one that the user has
 * @property {boolean} [mirrored] swaps left and right
 * @property {boolean} [lightSquares] swaps the squares' colours, so that play is on the light ones
 * @property {boolean} [directions] shows which way each side's men move
 */

/**
 * @param {object} options
 * @param {(chosen: {move: string, fen: string}) => unknown} [options.onmove]
 * @param {(rules: import("./types.js").Rules) => unknown} [options.onrules] if given, the first
 *   "Capturing is compulsory" offers to go on under rules where it is not
 * @param {boolean} [options.typed] whether `entry` takes typed moves
 * @param {boolean} [options.isQuiz] if so, `entry` shows no example, which could be the answer
 * @param {boolean} [options.numbers] shows the square numbers whatever the setting
 */
export function createBoard({ onmove, onrules, typed, isQuiz, numbers = false } = {}) {
  const [squares, pieces] = [squareLayer(), pieceLayer()];
  const marks = svg("svg", { class: "marks", "aria-hidden": true });
  const tip = boardTip(onrules);
  const entry = typed ? moveEntry(enter) : undefined;
  const layers = [squares.element, pieces.element, marks, tip.element];
  const element = h(
    "div",
    {
      class: "board",
      "data-numbers": numbers && "on",
      tabindex: -1,
      role: "group",
      label: "board.title",
    },
    ...layers,
  );

  let view = emptyBoard(ruleSet());
  /** @type {Display} */
  let display = {};
  /** @type {Side} */
  let bottom = "black";
  let geometry = layOut(view.size, bottom);
  /** The selected piece's square, then each landing picked so far. @type {number[]} */
  let picked = [];
  /** @type {Editor | undefined} */
  let editor;
  /** Input that came before the moves were known. @type {(() => void)[]} */
  const deferred = [];

  function lay() {
    geometry = layOut(view.size, bottom, display.mirrored);
    element.dataset.size = `${view.size}`;
    element.dataset.bottom = bottom;
    element.style.setProperty("--size", `${view.size}`);
    marks.setAttribute("viewBox", `0 0 ${view.size} ${view.size}`);
    squares.lay(geometry, view.rules);
    pieces.lay(geometry);
    pick([]);
  }

  const mustCapture = () => view.moves.length > 0 && view.compulsion !== undefined;

  function paint() {
    const open = picked.length ? following(view.moves, picked) : [];
    const origins = editor || picked.length > 1 ? [] : view.moves.map(({ path }) => path[0]);
    element.dataset.colours = coloursOf(view.rules);
    squares.draw(view.pieces, {
      last: new Set(view.last?.path),
      taken: new Set(view.last?.captures),
      [mustCapture() ? "forced" : "movable"]: new Set(origins),
      selected: new Set(picked),
      landing: new Set(open.flatMap(({ path }) => path.slice(picked.length, -1))),
      target: new Set(open.flatMap(({ path }) => path.slice(-1))),
    });
    tip.element.classList.toggle(
      "low",
      isAtTop(picked.length ? open.flatMap(({ path }) => path) : origins),
    );
    entry?.suggest(isQuiz ? undefined : view.moves[0]?.text);
    refill(marks, [view.size, bottom, display, picked, open, view.arrows], () => [
      ...(display.directions ? directionMarks(geometry) : []),
      ...(picked.length
        ? routeMarks(geometry, open, picked.length)
        : view.arrows.toReversed().map((arrow) => arrowMark(geometry, arrow))),
    ]);
  }

  /** @param {number[]} inPlay the squares that a tip should leave in view */
  function isAtTop(inPlay) {
    const rows = [...new Set(inPlay)].map((square) => geometry.place(square).y);
    return Math.min(...rows) + Math.max(...rows) < view.size - 1;
  }

  /** @param {number[]} next */
  function pick(next) {
    if (picked.length) pieces.hold(picked[0], geometry.place(picked[0]));
    picked = next;
    if (picked.length) {
      pieces.hold(picked[0], geometry.place(picked[picked.length - 1]));
      tip.clear(); // It has been heeded, and may cover where the piece is to go.
    }
    if (!view.early) pieces.dress(midway(view, picked));
    paint();
    const isByKeyboard = squares.element.contains(document.activeElement);
    if (picked.length && isByKeyboard) announceTargets(following(view.moves, picked), view.rules);
  }

  /**
   * Shows the move at once, and takes no other until the next view.
   * @param {Route} move
   * @param {number} shown how many of its squares the piece has been led through
   */
  function commit(move, shown) {
    const { fen, turn } = view;
    view = {
      ...view,
      pieces: after(view.pieces, move),
      moves: [],
      last: move,
      arrows: [],
      early: true,
    };
    tip.clear();
    pick([]);
    pieces.play(move, shown);
    announceMove(move, turn, view.rules);
    onmove?.({ move: move.text, fen });
  }

  /** @param {() => void} input */
  function defer(input) {
    deferred.push(input);
    if (document.documentElement.dataset.engine !== "ready") tip.say(t("board.loading"));
  }

  /** @param {number} square */
  function tap(square, dragged = false) {
    if (editor) return square ? editor.tap(square) : undefined;
    if (view.early) return defer(() => tap(square));
    const ways = waysTo(view.moves, picked, square);
    if (ways.length > 1) return tip.say(t("board.pickRoute"));
    tip.say();
    if (ways.length) {
      const [move] = following(view.moves, ways[0]);
      if (move.path.length > ways[0].length) return pick(ways[0]);
      return commit(move, dragged ? move.path.length : picked.length);
    }
    if (square === picked.at(-1)) return pick(picked.slice(0, -1));
    if (following(view.moves, [square]).length) return pick(dragged ? picked : [square]);
    refuse(square, dragged);
  }

  /** Says why a square cannot be picked. @type {(square: number, dragged: boolean) => void} */
  function refuse(square, dragged) {
    const isOwn = view.moves.length > 0 && view.pieces[square]?.toLowerCase() === view.turn[0];
    const refusals = (mustCapture() && view.compulsion?.refusals) || {};
    const reason = isOwn
      ? refusals[square]
      : (refusals[`${picked},${square}`] ?? refusals[`${picked[0]},${square}`]);
    if (reason) tip.insist(t(`board.${reason}`, { count: view.moves[0].captures.length }));
    else if (mustCapture() && (isOwn || picked.length === 1)) tip.mustCapture(view);
    else if (isOwn && !dragged) tip.say(t("board.blocked"));
    else if (!view.pieces[square]) sayHowItMoves();
    if (isOwn || !reason) pick([]);
  }

  function sayHowItMoves() {
    if (picked.length !== 1) return;
    if (mustCapture()) return tip.mustCapture(view);
    if (!"BW".includes(view.pieces[picked[0]])) return tip.say(t("board.howManMoves"));
    tip.say(t(view.rules.kings_fly ? "board.howKingFlies" : "board.howKingMoves"));
  }

  /**
   * Where a pointer is, in squares from the top left.
   * @param {PointerEvent} event
   */
  function locate({ clientX, clientY }) {
    const { left, top, width } = squares.element.getBoundingClientRect();
    return { x: ((clientX - left) / width) * view.size, y: ((clientY - top) / width) * view.size };
  }

  /** @param {PointerEvent} event */
  function squareUnder(event) {
    const { x, y } = locate(event);
    return geometry.squareAt(Math.floor(x), Math.floor(y));
  }

  /**
   * @param {number} square
   * @returns {import("./pointer.js").Grip | undefined}
   */
  function press(square) {
    const held = square === picked.at(-1);
    const selects =
      !held &&
      following(view.moves, [square]).length > 0 &&
      !waysTo(view.moves, picked, square).length;
    if (!(editor ? view.pieces[square] : held || selects)) return undefined;
    if (selects) tap(square);
    const [origin = square] = picked;
    // The position may change under the pointer.
    const gripped = () => (editor ? square in view.pieces : picked[0] === origin);
    return {
      tapped: selects,
      move(event) {
        const { x, y } = locate(event);
        if (gripped()) pieces.hold(origin, { x: x - 0.5, y: y - 0.5 }, true);
      },
      drop(event) {
        pieces.hold(origin, geometry.place(gripped() ? (picked.at(-1) ?? origin) : origin));
        if (!event || !gripped()) return;
        const target = squareUnder(event);
        const { x, y } = locate(event);
        const outside = Math.min(x, y) < 0 || Math.max(x, y) > view.size;
        if (target === square) editor?.tap(square);
        else if (editor && (target || outside)) editor.drag(square, target);
        else if (target) tap(target, true);
        else if (!outside) sayHowItMoves();
      },
    };
  }

  /** Text that is not exactly a legal path goes to Python, which reads it or says what is wrong. */
  function enter(/** @type {string} */ text) {
    const move = view.moves.find((move) => move.text === text);
    if (view.early) defer(() => enter(text));
    else if (move) commit(move, 1);
    else if (view.moves.length) onmove?.({ move: text, fen: view.fen });
    else tip.say(t("board.notNow"));
  }

  /** @param {BoardView} next */
  function draw(next) {
    const before = view;
    const moved = !samePieces(next.pieces, before.pieces);
    const stays = !moved && following(next.moves, picked).length > 0;
    if (!stays && picked.length) pick([]);
    view = next;
    const isResized = next.size !== before.size;
    if (isResized) pieces.show({});
    const hasOtherRules = isResized || next.rules.name !== before.rules.name;
    if (hasOtherRules) lay();
    const isReleased = before.compulsion && (!next.compulsion || next.turn !== before.turn);
    if (moved || hasOtherRules || isReleased) tip.clear();
    if (moved) {
      const move = next.last && moveBetween(before.pieces, next.pieces, next.last);
      if (move && !isResized && element.isConnected) pieces.play(move);
      if (next.last && before.fen)
        announceMove(move ?? next.last, otherSide(next.turn), next.rules);
    }
    pieces.show(midway(next, picked), !editor);
    paint();
    if (next.early && !moved) return;
    // Deferred input was meant for the pieces then shown, and for a turn of the user's.
    for (const input of deferred.splice(0)) if (!moved && next.moves.length) queueMicrotask(input);
  }

  /** @param {Side} side */
  function orient(side) {
    if (side === bottom) return;
    bottom = side;
    lay();
  }

  /** Changes the options that are given. @param {Display} changes */
  function show(changes) {
    const { mirrored } = display;
    display = { ...display, ...changes };
    element.classList.toggle("on-light", Boolean(display.lightSquares));
    element.classList.toggle("directed", Boolean(display.directions));
    if (Boolean(mirrored) === Boolean(display.mirrored)) paint();
    else lay();
  }

  watchPointer(squares.element, { press, tap });
  document.addEventListener(
    "keydown",
    ({ key }) => key === "Escape" && picked.length > 0 && pick([]),
  );
  onReword(() => {
    tip.clear();
    paint();
  });
  lay();

  return {
    element,
    entry: entry?.element ?? h("div"),
    draw,
    orient,
    display: show,
    flip: () => orient(otherSide(bottom)),
    bottom: () => bottom,
    squareUnder,
    /** Hands every tap and drag to an editor, or with none, back to play. */
    edit(/** @type {Editor | undefined} */ next) {
      editor = next;
      if (editor) tip.clear();
      element.classList.toggle("editing", Boolean(editor));
      pick([]);
    },
  };
}
