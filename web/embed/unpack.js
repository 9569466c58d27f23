// Reads what crownhead.app.embed.packing wrote, and makes boards of it.
import { emptyBoard } from "../board/opening.js";
import { ruleSet } from "../board/rules.js";
import { Refusal } from "../shell/python.js";

const VERSION = 1;

/**
 * Written moves may begin "1." too, but two letters follow only in shorthand, as in 1.cd4.
 * @param {string} text
 */
export const isPacked = (text) => /^\s*\d+\.(?![a-h]{2}[1-8])[a-z]{2}/i.test(text);

/**
 * @param {string} text
 * @param {"steps" | "turns"} list tells a game's text from a puzzle's, as they look alike
 * @returns {Promise<any>}
 */
export async function unpack(text, list) {
  const [version, encoded] = text.split(".");
  if (Number(version) > VERSION) throw new Refusal({ code: "embed_newer", values: {} });
  try {
    const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
    const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    const content = await new Response(inflated).json();
    if (Array.isArray(content[list])) return content;
  } catch {} // However it fails, the advice is the same.
  throw new Refusal({ code: "embed_damaged", values: {} });
}

/**
 * @param {import("../views.js").PackedStart} start
 * @returns {import("../board/types.js").BoardView}
 */
export function startBoard(start) {
  const { early: _, ...empty } = emptyBoard(ruleSet(start));
  // The board tells of a move only after a position that has a FEN.
  return { ...empty, fen: "packed", turn: start.turn, pieces: start.pieces };
}
