// The choices before a game. Each one takes effect at once: there is no start button.

import { openingViews } from "../board/opening.js";
import { ruleSet, rulesParams } from "../board/rules.js";
import { clockChooser } from "../game/clock.js";
import { href } from "../shell/routes.js";
import { relay } from "../site.js";
import { field, segmented, sideChooser } from "../ui/controls.js";
import { h, refill } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { rulesChooser } from "../ui/rules.js";
import { LEVELS, RIVALS } from "./levels.js";

/**
 * @typedef {import("../views.js").SetupView} Setup
 * @typedef {(choice: Record<string, string>) => void} Choose
 */

/** @param {Choose} choose @param {Parameters<typeof rulesChooser>[0]} onrules */
export function setupCard(choose, onrules) {
  /** @type {(name: string, label: string, values: string[], prefix: string) => ReturnType<typeof segmented>} */
  const chooser = (name, label, values, prefix) => {
    const options = values.map((value) => ({ value, t: prefix + value }));
    return segmented(label, options, (value) => choose({ [name]: value }));
  };
  const mode = chooser("mode", "play.opponent", ["cpu", "two"], "play.");
  const rules = rulesChooser(onrules);
  const side = sideChooser("play.side", (side) => choose({ side }));
  const opening = chooser("opening", "play.opening", ["standard", "ballot", "position"], "play.");
  const levels = RIVALS.map((level) => levelButton(level, choose));
  const ladder = h("div", { class: "play-levels", role: "group", label: "play.level" }, ...levels);
  const sideField = field("play.side", side.element);
  const openingField = field("play.opening", opening.element);
  const clock = clockChooser((clock) => choose({ clock }));
  const friends = h("div", { class: "game-controls" });
  const element = h(
    "section",
    { class: "card play-setup", label: "game.newGame" },
    mode.element,
    ladder,
    rules.element,
    sideField,
    openingField,
    clock.element,
    relay && field("play.online", friends),
  );

  /** @param {Setup} setup */
  function draw(setup) {
    mode.set(setup.mode);
    rules.set(ruleSet(setup));
    side.set(setup.side, ruleSet(setup));
    opening.set(setup.opening);
    openingViews().then(({ choices }) => clock.set(setup.clock ?? "none", choices.clock));
    for (const [index, level] of RIVALS.entries()) {
      levels[index].ariaPressed = `${level === setup.level}`;
    }
    ladder.hidden = sideField.hidden = setup.mode !== "cpu";
    const [, ballot, position] = opening.element.querySelectorAll("button");
    ballot.hidden = !ruleSet(setup).has_ballots;
    position.hidden = setup.opening !== "position";
    openingField.hidden = ballot.hidden && position.hidden;
    const params = rulesParams(ruleSet(setup));
    refill(friends, params, () => [
      onlineLink("users", { mode: "room", ...params }),
      onlineLink("globe", { mode: "random", ...params }),
    ]);
  }

  return { element, draw, chooseRules: rules.open };
}

/** @param {string} level @param {Choose} choose */
function levelButton(level, choose) {
  const strength = LEVELS.indexOf(level) + 1;
  const pips = LEVELS.map((_, index) => h("i", { class: index < strength ? "on" : undefined }));
  return h(
    "button",
    { type: "button", class: "choice", onclick: () => choose({ level }) },
    h("strong", { t: `level.${level}.name` }),
    h("span", { class: "play-plays", t: `level.${level}.plays` }),
    strength
      ? h("span", { class: "play-pips", "aria-hidden": true }, ...pips)
      : h("span", { class: "play-brief", t: "level.matched.brief" }),
  );
}

/** @param {string} picture @param {Record<string, string>} params */
function onlineLink(picture, params) {
  const text = h("span", { t: `play.${params.mode}` });
  return h("a", { class: "button", href: href("online", params) }, icon(picture), text);
}
