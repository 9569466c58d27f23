// What the screen shows until Python has loaded, so that a level can be picked and a move made.
import { opening, sketch } from "../board/opening.js";
import { LEVELS } from "./levels.js";

/** @type {import("./setup.js").Setup} */
const FIRST_VISIT = { mode: "cpu", level: "beginner", side: "black", size: 8, opening: "standard" };
const CHOICES = {
  mode: ["cpu", "two"],
  level: LEVELS,
  side: ["black", "white"],
  size: [8, 10],
  opening: ["standard", "ballot", "position"],
};

/** @typedef {{setup: import("./setup.js").Setup, fen?: string, underway?: boolean}} Preview */

/**
 * Addresses and storage may hold anything, so only known choices are taken.
 * @param {import("./setup.js").Setup} setup
 * @param {Record<string, unknown>} choices
 */
function changed(setup, choices) {
  const known = Object.entries(CHOICES).map(([name, values]) => [
    name,
    values.find((value) => `${value}` === `${choices[name]}`),
  ]);
  return { ...setup, ...Object.fromEntries(known.filter(([, value]) => value)) };
}

/** @param {any} saved what PlayScreen.save returned, if anything @returns {Preview} */
export function savedPreview(saved) {
  const setup = changed(FIRST_VISIT, saved?.record?.setup ?? {});
  return { setup, fen: saved?.fen && `${saved.fen}`, underway: saved?.underway === true };
}

/** @param {Preview} preview @param {Record<string, string>} choices @returns {Preview} */
export function chosenPreview(preview, choices) {
  const setup = changed(preview.setup, choices);
  if (choices.fen) {
    const { turn } = sketch(choices.fen, setup.size);
    const position = { size: 8, side: turn, ...choices, opening: "position" };
    return { setup: changed(setup, position), fen: choices.fen };
  }
  if (JSON.stringify(setup) === JSON.stringify(preview.setup)) return preview;
  if (setup.opening !== "position") return { setup };
  const fits = setup.size === preview.setup.size;
  return fits ? { setup, fen: preview.fen } : { setup: { ...setup, opening: "standard" } };
}

/** @param {Preview} preview @returns {Promise<import("./screen.js").PlayView>} */
export async function previewView({ setup, fen, underway = false }) {
  const start = await opening(setup.size);
  const known = fen && fen !== start.fen ? sketch(fen, setup.size) : start;
  const thinking = setup.mode === "cpu" && known.turn !== setup.side;
  const awaitsBallot = setup.opening === "ballot" && setup.size === 8;
  const board = thinking || awaitsBallot || underway ? { ...known, moves: [] } : known;
  const game = { board, moves: [], ply: 0, turn: board.turn, quiet: null, outcome: null };
  return { ...game, setup, underway, thinking, loading: true };
}
