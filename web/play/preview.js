// What the screen shows until Python has loaded, so that a level can be picked and a move made.
// Python made each of these views: when the site was built, or on the last visit.
import { emptyBoard, linkedBoard, opening, openingViews } from "../board/opening.js";
import { ruleSet } from "../board/rules.js";
import { otherSide } from "../board/sides.js";
import { savedState } from "../shell/keeping.js";

/**
 * @typedef {import("../views.js").PlayPreview} Preview
 * @typedef {import("../views.js").SetupView} Setup
 */

/** @param {Setup} setup @returns {Promise<Preview>} */
async function startPreview(setup) {
  const board = await opening(ruleSet(setup));
  // A ballot is drawn anew for each game.
  const isKnown = setup.opening !== "ballot" || !board.rules.has_ballots;
  const thinking = isKnown && setup.mode === "cpu" && setup.side !== board.turn;
  const moves = isKnown && !thinking ? board.moves : [];
  return { setup, thinking, underway: false, board: { ...board, moves } };
}

/** @returns {Promise<Preview>} */
export async function firstPreview() {
  const [saved, start] = [savedState("play"), await startPreview((await openingViews()).setup)];
  if (!saved) return start;
  const { setup, board } = saved.first_paint ?? {};
  const isDrawable = setup && board?.rules && board.pieces && board.moves && board.arrows;
  return isDrawable ? saved.first_paint : awaited(start);
}

/**
 * A board that only Python can say more about.
 * @type {(preview: Preview, board?: Preview["board"]) => Preview}
 */
const awaited = (preview, board = emptyBoard(ruleSet(preview.setup))) => ({
  ...preview,
  underway: true,
  thinking: false,
  board,
});

/** @type {(setup: Setup, choices: Record<string, string>) => Promise<Setup>} */
async function changed(setup, choices) {
  const before = ruleSet(setup);
  const rules = choices.rules || choices.size || choices.fen ? ruleSet(choices) : before;
  const side = rules.first_mover === before.first_mover ? setup.side : otherSide(setup.side);
  const valid = Object.entries((await openingViews()).choices)
    .filter(([name, values]) => values.includes(choices[name]))
    .map(([name]) => [name, choices[name]]);
  return { ...setup, side, rules: rules.name, size: rules.size, ...Object.fromEntries(valid) };
}

/** @param {Preview} preview @param {Record<string, string>} choices @returns {Promise<Preview>} */
export async function chosenPreview(preview, choices) {
  if (choices.game || choices.ballot) return awaited(preview);
  const setup = await changed(preview.setup, choices);
  if (choices.fen) {
    const board = await linkedBoard(choices);
    const side = choices.side ? setup.side : board.turn;
    return awaited({ ...preview, setup: { ...setup, side } }, board);
  }
  const isSame = JSON.stringify(setup) === JSON.stringify(preview.setup);
  if (isSame || preview.underway) return preview;
  // Whether a set-up position stays is for Python to say.
  return setup.opening === "position" ? { ...preview, setup } : startPreview(setup);
}
