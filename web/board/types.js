// What Python tells the board (crownhead.app.views). The board knows no rules beyond this.

/**
 * @typedef {"black" | "white"} Side
 * @typedef {Record<string, string>} Pieces by square: b or w for a man, B or W for a king
 * @typedef {{text: string, path: number[], captures: number[], crowns?: boolean}} Route
 * @typedef {{path: number[], kind: string}} Arrow
 *
 * @typedef {object} BoardView
 * @property {number} size
 * @property {Side} turn
 * @property {string} fen
 * @property {Pieces} pieces
 * @property {Route[]} moves what the user may play now
 * @property {Route | null} last
 * @property {Arrow[]} arrows
 * @property {boolean} [early] drawn ahead of Python, so its moves are not known yet
 */

export {};
