// Choosing a rule set, and saying which one is in force.
import { ruleSet } from "../board/rules.js";
import { onReword, t } from "../shell/i18n.js";
import { preference, setPreference } from "../shell/preferences.js";
import { ruleSets } from "../site.js";
import { sizeChooser } from "./controls.js";
import { dialog } from "./dialog.js";
import { h, refill } from "./dom.js";
import { icon } from "./icons.js";

/** @typedef {import("../board/types.js").Rules} Rules */

export const hasChosenRules = () => Boolean(preference("rules", null));

export const hasPreferredRules = () => hasChosenRules() || Boolean(preference("rulesMet", null));

/** The rule set last chosen, on any screen, or until then the one last met. */
export const preferredRules = () => ruleSet(preference("rules", preference("rulesMet", {})));

/** Notes rules that a link or a friend has chosen. @param {Rules} rules */
export const meetRules = ({ name, size }) => setPreference("rulesMet", { rules: name, size });

/** @param {Rules} rules */
export const preferRules = ({ name, size }) => setPreference("rules", { rules: name, size });

/** As in "International rules · 10×10". @param {Rules} rules */
export const rulesText = ({ name, size }) =>
  t("rules.inForce", { name: t(`rules.${name}.name`), board: t(`common.size${size}`) });

/** A style may turn the dot into a line break. @type {(element: HTMLElement, text: string) => void} */
function sayInParts(element, text) {
  const [name, board] = text.split(" · ");
  refill(element, [text], () => (board ? [name, h("span", {}, " · "), board] : [name]));
}

/** @param {string} name */
const boardsOf = (name) => ruleSets.filter((rules) => rules.name === name);

/** @param {string} name */
export function description(name) {
  const boards = boardsOf(name).map(({ size }) => t(`common.size${size}`));
  return [
    h("strong", {}, t(`rules.${name}.name`), h("small", {}, boards.join(" · "))),
    h("span", { class: "rules-meaning", t: `rules.${name}.meaning` }),
    h("span", { t: `rules.${name}.known` }),
  ];
}

/**
 * A button that names the rules and opens the list of them, and the board size where there are two.
 * @param {(rules: Rules) => unknown} onchange
 * @param {{remember?: boolean}} [options] false where the choice is only a filter
 */
export function rulesChooser(onchange, { remember = true } = {}) {
  let current = ruleSet();
  const name = h("span", { class: "grow" });
  const props = { type: "button", class: "button", "aria-haspopup": "dialog", onclick: openList };
  const size = sizeChooser((size) => choose(ruleSet({ rules: current.name, size })));
  const note = h("p", { class: "muted small", t: "rules.notInternational" });
  const opener = h("button", props, name, icon("down"));
  const element = h("div", { class: "rules-chooser" }, opener, size.element, note);

  /** @param {Rules} rules */
  function set(rules) {
    current = rules;
    const hasTwoBoards = boardsOf(rules.name).length > 1;
    const named = t("rules.named", { name: t(`rules.${rules.name}.name`) });
    sayInParts(name, hasTwoBoards ? named : rulesText(rules));
    size.set(rules.size);
    size.element.hidden = !hasTwoBoards;
    note.hidden = !(hasTwoBoards && rules.size === 10);
  }

  /** @param {Rules} rules */
  function choose(rules) {
    if (rules.name === current.name && rules.size === current.size) return;
    if (remember) preferRules(rules);
    set(rules);
    onchange(rules);
  }

  function openList() {
    const choices = [...new Set(ruleSets.map(({ name }) => name))].map((name) => {
      const isCurrent = name === current.name;
      const onclick = () => {
        list.close();
        // A board that the old rules imposed was never the player's choice.
        choose(ruleSet({ rules: name, size: size.element.hidden ? null : current.size }));
      };
      const props = { type: "button", class: "choice rules-choice", "data-rules": name, onclick };
      const state = { "aria-pressed": isCurrent, autofocus: isCurrent };
      return h("button", { ...props, ...state }, ...description(name));
    });
    const list = dialog("rules.title", h("div", { class: "rules-list" }, ...choices));
  }

  set(current);
  onReword(() => set(current));
  return { element, set, open: openList };
}

/** @param {Rules} rules */
export const explainRules = ({ name }) =>
  dialog("rules.title", h("div", { class: "rules-choice" }, ...description(name)));

/**
 * Names the rules in force, and says what they mean when pressed.
 * @param {() => void} [onpress] answers the press instead
 */
export function rulesLabel(onpress) {
  /** @type {Rules | undefined} */
  let current;
  const explain = () => current && explainRules(current);
  const props = { type: "button", class: "badge rules-label", hidden: true };
  const element = h("button", { ...props, onclick: onpress ?? explain });

  /** @param {Rules} rules */
  function set(rules) {
    current = rules;
    element.hidden = false;
    sayInParts(element, rulesText(rules));
  }

  onReword(() => current && set(current));
  return { element, set };
}
