// The two sides, as the rules name them whatever colours are shown.

/** @typedef {import("./types.js").Side} Side */

/** @type {Side[]} */
export const SIDES = ["black", "white"];

/** @type {(side: Side) => Side} */
export const otherSide = (side) => (side === "black" ? "white" : "black");
