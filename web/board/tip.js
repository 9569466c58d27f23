// A short explanation over the board, of why a tap did nothing.
import { t } from "../shell/i18n.js";
import { preference, setPreference } from "../shell/preferences.js";
import { h } from "../ui/dom.js";
import { ruleSet, squareName } from "./rules.js";

const TIP_MS = 4000;

/** @param {(rules: import("./types.js").Rules) => unknown} [onrules] */
export function boardTip(onrules) {
  const element = h("p", { class: "board-tip", role: "status" });
  let timer = 0;
  /** What shows whenever no passing tip does. @type {(string | Node)[]} */
  let standing = [];

  /** Shows a passing tip, or with no text, takes it away. */
  function say(text = "") {
    clearTimeout(timer);
    if (text) timer = window.setTimeout(say, TIP_MS);
    // A screen reader would repeat a tip that was written again.
    if (text || element.firstChild?.textContent !== standing[0]) {
      element.replaceChildren(...(text ? [text] : standing));
    }
  }

  /** Shows a tip until `clear`. @type {(...content: typeof standing) => void} */
  function insist(...content) {
    if (content[0] !== standing[0]) standing = content;
    say();
  }

  const clear = () => insist();

  /** Tells of the rules under which jumps are optional, once. @param {import("./types.js").Rules} rules */
  function offer(rules) {
    if (preference("toldOfOptionalJumps", false)) return [];
    setPreference("toldOfOptionalJumps", true);
    const onclick = () => {
      clear();
      onrules?.(rules);
    };
    const accept = h("button", { type: "button", t: "board.makeOptional", onclick });
    return [h("small", { t: "board.optionalJumps" }), ...(onrules ? [accept] : [])];
  }

  /** @param {import("./types.js").BoardView} view */
  function mustCapture({ rules, moves, compulsion }) {
    const able = [...new Set(moves.map(({ path }) => squareName(rules, path[0])))];
    const optional = compulsion?.optional_under;
    insist(
      t("board.mustCapture", { squares: able.join(", "), count: able.length }),
      ...(optional ? offer(ruleSet({ rules: optional, size: rules.size })) : []),
    );
  }

  return { element, say, insist, clear, mustCapture };
}
