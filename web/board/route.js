// Choosing among the legal paths. A choice is the squares picked so far, starting with the piece.

/**
 * @typedef {import("./types.js").Pieces} Pieces
 * @typedef {import("./types.js").Route} Route
 */

/**
 * @param {Route[]} moves
 * @param {number[]} picked
 */
export function following(moves, picked) {
  return moves.filter(({ path }) => picked.every((square, index) => path[index] === square));
}

/**
 * The ways to get from the picked squares to another: the next hop if it is one, otherwise each
 * different stretch that lands there. More than one way leaves the player to pick.
 * @param {Route[]} moves
 * @param {number[]} picked
 * @param {number} square
 */
export function waysTo(moves, picked, square) {
  if (!picked.length || square === picked.at(-1)) return [];
  const ways = following(moves, picked)
    .map(({ path }) => path.slice(0, path.indexOf(square, picked.length) + 1))
    .filter((way) => way.length);
  const hop = ways.find((way) => way.length === picked.length + 1);
  return hop ? [hop] : [...new Map(ways.map((way) => [way.join(), way])).values()];
}

/**
 * @param {Pieces} pieces
 * @param {Route} move
 */
export function after(pieces, { path, captures, crowns }) {
  const { [path[0]]: piece, ...next } = pieces;
  for (const square of captures) delete next[square];
  return { ...next, [path[path.length - 1]]: crowns ? piece.toUpperCase() : piece };
}

/** @type {(one: Pieces, other: Pieces) => boolean} */
export const samePieces = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * The last move, if it alone turns the old pieces into the new.
 * @param {Pieces} old
 * @param {Pieces} now
 * @param {Route} last
 */
export function moveBetween(old, now, last) {
  const { path, captures } = last;
  if (![path[0], ...captures].every((square) => old[square])) return null;
  const move = { ...last, crowns: old[path[0]] !== now[path[path.length - 1]] };
  return samePieces(after(old, move), now) ? move : null;
}
