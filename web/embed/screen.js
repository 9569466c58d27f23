// What <crownhead-game>, <crownhead-puzzle> and <crownhead-play> show in their frames.
import { RIVALS } from "../play/levels.js";
import { onReword } from "../shell/i18n.js";
import { Refusal, startPython } from "../shell/python.js";
import { h } from "../ui/dom.js";
import { refusalText, tellFault } from "./host.js";
import { isPacked, unpack } from "./unpack.js";

const CHOICES = { level: RIVALS, goal: ["win", "draw"] };

/** Python would refuse a wrong one too, but only once a visitor has moved. @param {Record<string, string>} params */
function checkChoices(params) {
  for (const [name, choices] of Object.entries(CHOICES)) {
    const value = params[name];
    if (value === undefined || choices.includes(value)) continue;
    throw new Refusal({
      code: "embed_choice",
      values: { name, value, choices: choices.join(", ") },
    });
  }
}

/**
 * @param {import("../shell/screens.js").Context} context
 * @returns {import("../shell/screens.js").Screen}
 */
export function mount(context) {
  const { root } = context;
  /** @type {Record<string, string> | undefined} */
  let params;
  /** @type {((view: import("../views.js").AttemptView) => void) | undefined} */
  let drawAttempt;
  /** Whether Python has given the one answer that it had to. */
  let isSettled = false;

  /** Shows nothing else: any board would be of another position. @param {import("../views.js").FaultView} fault */
  function refuse(fault) {
    const banner = h("p", { class: "banner bad embed-fault", role: "alert" });
    const word = () => {
      banner.textContent = refusalText(fault);
    };
    word();
    onReword(word);
    root.replaceChildren(banner);
    tellFault(fault);
  }

  /** @param {Record<string, string>} params */
  async function show(params) {
    checkChoices(params);
    if (params.show === "play") {
      await (await import("./play.js")).showPlay(root, params, refuse);
    } else if (params.game) {
      (await import("./game.js")).showGame(root, await unpack(params.game, "steps"), params);
    } else if (params.solution && isPacked(params.solution)) {
      (await import("./puzzle.js")).showPuzzle(
        root,
        await unpack(params.solution, "turns"),
        params,
      );
    } else if (params.pdn || params.solution) {
      root.replaceChildren(h("p", { class: "muted embed-fault", t: "embed.reading" }));
      startPython();
    } else if (params.show === "puzzle" && params.fen) {
      drawAttempt = await (await import("./attempt.js")).showAttempt(context, params);
    } else refuse({ code: "embed_empty", values: {} });
  }

  return {
    async open(asked) {
      if (params) return location.reload(); // The parts listen to the page, and cannot be put away.
      params = asked;
      await show(params).catch((error) => {
        if (!(error instanceof Refusal)) throw error;
        refuse(error);
      });
    },
    /** @param {import("../views.js").EmbedView} view */
    async draw({ replay, solution, attempt, fault }) {
      if (attempt) drawAttempt?.(attempt);
      if (isSettled || !params) return;
      isSettled = true;
      if (fault) refuse(fault);
      else if (replay) (await import("./game.js")).showGame(root, replay, params);
      else if (solution) (await import("./puzzle.js")).showPuzzle(root, solution, params);
    },
  };
}
