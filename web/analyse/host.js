// The calculator inside another site's page: Python starts on first use, and the host hears results.
import { hear, refusalText, startPythonOnUse, tell, tellFault } from "../embed/host.js";
import { startPython } from "../shell/python.js";
import { keepInAddress } from "../shell/router.js";

const OPTIONAL = ["size", "rules", "side", "mirrored", "light"];

/**
 * @param {import("./screen.js").Send} send
 * @param {(link: Record<string, string>) => unknown} preview
 */
export function serveHost(send, preview) {
  let told = "";
  startPythonOnUse();
  hear("position", (message) => {
    const given = OPTIONAL.filter((name) => message[name]);
    const params = Object.fromEntries(
      ["fen", ...given].map((name) => [name, `${message[name] ?? ""}`]),
    );
    told = "";
    keepInAddress(params);
    preview(params);
    send("open", { params });
  });
  hear("analyse", () => {
    told = "";
    startPython();
    send("configure");
  });

  return {
    refusalText,
    /** @param {import("../views.js").AnalyseView} view */
    draw({ board: { fen, size, rules }, analysis, searching, fault }) {
      const lines = (analysis?.lines ?? []).map((line) => {
        const { move, score, verdict, out_of_reach, plies, pv } = line;
        return { move, score, verdict, out_of_reach, plies, pv };
      });
      const depth = analysis?.depth ?? 0;
      const result = { fen, size, rules: rules.name, depth, done: !searching, lines };
      const news = JSON.stringify(fault ?? result);
      if (news === told) return;
      told = news;
      if (fault) tellFault(fault);
      else if (analysis || !searching) tell("analysis", result);
    },
  };
}
