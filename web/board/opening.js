// Boards to show before Python has loaded.
import { ruleSet } from "./rules.js";

/**
 * @typedef {import("./types.js").BoardView} BoardView
 * @typedef {import("./types.js").Rules} Rules
 */

/** @type {Promise<import("../views.js").OpeningViews> | undefined} */
let baked;

/** What the build worked out. */
export function openingViews() {
  baked ??= fetch(new URL("../opening.json", import.meta.url)).then((response) => response.json());
  return baked;
}

/** The start position with its legal moves. @param {Rules} rules */
export async function opening({ name, size }) {
  const { boards } = await openingViews();
  const board = boards.find(({ rules }) => rules.name === name && rules.size === size);
  return /** @type {BoardView} */ (board);
}

/** @param {Rules} rules @returns {BoardView} */
export function emptyBoard(rules) {
  return {
    rules,
    size: rules.size,
    turn: rules.first_mover,
    fen: "",
    pieces: {},
    moves: [],
    last: null,
    arrows: [],
    early: true,
  };
}

/** crownhead.kernel.fen, compiled by the build. @type {Promise<WebAssembly.Module> | undefined} */
let fenReader;

/**
 * The pieces that an address names, or none unless all can be shown under its rules.
 * Whether they make a position is for Python to say.
 * @param {Record<string, string>} link
 * @returns {Promise<BoardView>}
 */
export async function linkedBoard(link) {
  const [fen, rules] = [link.fen, ruleSet(link)];
  const isKnown =
    (link.rules || rules.name) === rules.name && +(link.size || rules.size) === rules.size;
  if (!isKnown) return emptyBoard(rules);
  if (!fen) return opening(rules);
  fenReader ??= WebAssembly.compileStreaming(fetch(new URL("../fen.wasm", import.meta.url)));
  const host = { memory: new WebAssembly.Memory({ initial: 1 }) };
  const { exports } = await WebAssembly.instantiate(await fenReader, { host });
  /** @type {(name: string, ...values: number[]) => number} */
  const call = (name, ...values) =>
    Number(
      /** @type {Function} */ (exports[`crownhead.kernel.fen.${name}`])(...values.map(BigInt)),
    );
  const numbered = rules.letters.reduce(
    (text, name, index) => text.replaceAll(name, `${index + 1}`),
    `${fen}`,
  );
  for (const [at, letter] of [...numbered.toUpperCase()].entries()) {
    call("put_letter", at, letter.charCodeAt(0));
  }
  const lastSquare = rules.size ** 2 / 2;
  const [board, turn] = [{ ...emptyBoard(rules), fen }, call("read_turn", lastSquare)];
  if (!turn) return board;
  for (let square = 1; square <= lastSquare; square++) {
    const piece = call("piece_on", square);
    if (piece) board.pieces[square] = String.fromCharCode(piece);
  }
  return { ...board, turn: String.fromCharCode(turn) === "W" ? "white" : "black" };
}
