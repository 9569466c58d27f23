// Where the squares lie on the screen.

/** @typedef {ReturnType<typeof geometry>} Geometry */

/**
 * @param {number} size
 * @param {import("./types.js").Side} bottom
 */
export function geometry(size, bottom) {
  const perRow = size / 2;
  const count = size * perRow;
  /** Turning the board round reverses the order of the squares. */
  const turned = (/** @type {number} */ square) =>
    bottom === "black" ? count + 1 - square : square;
  return {
    size,
    /** From the top left, in reading order. */
    squares: Array.from({ length: count }, (_, index) => turned(index + 1)),
    /** @param {number} square */
    place(square) {
      const index = turned(square) - 1;
      const y = Math.floor(index / perRow);
      return { x: 2 * (index % perRow) + 1 - (y % 2), y };
    },
    /** @type {(x: number, y: number) => number | undefined} */
    squareAt(x, y) {
      const inside = x >= 0 && y >= 0 && x < size && y < size;
      return inside && (x + y) % 2 ? turned(y * perRow + (x >> 1) + 1) : undefined;
    },
  };
}
