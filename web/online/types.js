// What the relay sends. docs/protocol.md describes each field.

/**
 * @typedef {import("../board/types.js").Side} Side
 * @typedef {{code: string, values: Record<string, unknown>, request?: string}} Refusal
 * @typedef {{name: string, status: "friend" | "sent" | "received", online: boolean}} Friend
 *
 * @typedef {object} Player
 * @property {string | null} name
 * @property {number | null} rating
 * @property {number | null} change
 * @property {number | null} claim_in
 *
 * @typedef {{seconds: number, increment: number}} TimeControl
 * @typedef {TimeControl & {left: Record<Side, number>, running: Side | null, held: number}} Clock
 *
 * @typedef {object} Room
 * @property {string} room
 * @property {number} game
 * @property {number} size
 * @property {string} fen
 * @property {string[]} moves
 * @property {Side} you
 * @property {Partial<Record<Side, Player>>} players
 * @property {Clock | null} clock
 * @property {boolean} rated
 * @property {Side | null} offer
 * @property {{result: string, winner: Side | null, reason: string} | null} outcome
 *
 * @typedef {object} PastGame
 * @property {number} id
 * @property {number} finished
 * @property {number} size
 * @property {Side} side
 * @property {string | null} opponent
 * @property {Side | null} winner
 * @property {string} reason
 * @property {number | null} change
 * @property {string} fen
 * @property {string[]} moves
 */

export {};
