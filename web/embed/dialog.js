// The Embed dialog: what to show on another site, how it will look there, and the code to paste.
import { ruleSet } from "../board/rules.js";
import { SIDES } from "../board/sides.js";
import { RIVALS } from "../play/levels.js";
import { coloursOf, LANGUAGES, sideName, t } from "../shell/i18n.js";
import { connect } from "../shell/python.js";
import { siteRoot } from "../shell/routes.js";
import { SETTINGS, setting, WHITE_AND_BLACK } from "../shell/settings.js";
import { button, copy, field, segmented } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { h, loaded, loadStyles } from "../ui/dom.js";

const SCRIPT = `${siteRoot}embed.js`;

const ready = Promise.all([
  loadStyles(new URL("dialog.css", import.meta.url)),
  loaded(h("script", { src: SCRIPT })),
]);

/**
 * @param {string} key
 * @param {string[]} values
 * @param {(value: string) => string} text
 */
function menu(key, values, text, chosen = values[0]) {
  const options = values.map((value) =>
    h("option", { value, selected: value === chosen }, text(value)),
  );
  const select = h("select", {}, ...options);
  return { element: field(key, select), select };
}

/** @param {string} name */
const settingMenu = (name, chosen = setting(name), values = SETTINGS[name]) =>
  menu(`settings.${name}.title`, values, (value) => t(`settings.${name}.${value}`), chosen);

/**
 * @param {Record<string, string>} link the game's, with how its board is shown
 * @param {string} kind the one chosen at first
 */
export async function offerEmbed({ side, mirrored, light, ...link }, kind = "calculator") {
  await ready;
  /** @type {Record<string, import("../views.js").EmbedOffer> | undefined} */
  const offers = await connect("embed").send("offers", { link });
  if (!offers) return;
  const rules = ruleSet(link);
  const bottom = side ?? rules.first_mover;
  const colours = rules.first_mover === "white" ? WHITE_AND_BLACK : SETTINGS.colours;
  let embed = h("div");

  const languages = /** @type {Record<string, string>} */ ({
    "": t("embed.visitors"),
    ...LANGUAGES,
  });
  /** By the attribute that each one sets. */
  const menus = {
    orientation: menu("embed.bottom", SIDES, sideName, bottom),
    level: menu("play.level", RIVALS, (level) => t(`level.${level}.name`), "beginner"),
    goal: menu("embed.goal.title", ["win", "draw"], (goal) => t(`embed.goal.${goal}`)),
    board: settingMenu("board"),
    colours: settingMenu("colours", coloursOf(rules), colours),
    theme: settingMenu("theme", "auto"),
    lang: menu("settings.language.title", Object.keys(languages), (code) => languages[code]),
  };
  const caption = h("input", { autocomplete: "off" });
  const help = h("p", { class: "muted small" });
  const preview = h("div", { class: "embed-preview", role: "group", label: "embed.preview" });
  const code = h("textarea", { class: "mono", rows: 3, readonly: true, label: "embed.code" });
  const options = Object.keys(offers).map((value) => ({ value, t: `embed.kind.${value}` }));
  const kinds = segmented("embed.kind.title", options, choose);

  /** @param {string} next */
  function choose(next) {
    if (!offers) return;
    kind = next;
    const { attributes, turn } = offers[kind];
    const isPlayedOut = kind === "puzzle" && !attributes.solution;
    menus.level.element.hidden = kind !== "play";
    menus.goal.element.hidden = !isPlayedOut;
    menus.orientation.select.value = kind === "puzzle" || kind === "play" ? turn : bottom;
    help.textContent = t(`embed.help.${isPlayedOut ? "playedOut" : kind}`);
    embed = h(/** @type {"div"} */ (`crownhead-${kind}`), {
      ...attributes,
      mirrored: Boolean(mirrored),
      light: Boolean(light),
    });
    update();
    preview.replaceChildren(embed);
  }

  function update() {
    /** @type {(name: string, value: string) => void} */
    const set = (name, value) =>
      value ? embed.setAttribute(name, value) : embed.removeAttribute(name);
    for (const [name, { element, select }] of Object.entries(menus)) {
      const isUsual = name in SETTINGS && select.selectedIndex === 0;
      set(name, element.hidden || isUsual ? "" : select.value);
    }
    set("caption", caption.value);
    for (const option of menus.orientation.select.options) {
      option.text = t(`side.${menus.colours.select.value}.${option.value}`);
    }
    code.value = `<script src="${SCRIPT}" async></script>\n${embed.outerHTML}`;
  }

  const choices = h(
    "div",
    { class: "embed-choices", oninput: update },
    ...Object.values(menus).map(({ element }) => element),
    field("embed.caption", caption),
  );
  const take = button("embed.copy", () => copy(code.value), { icon: "copy", kind: "primary" });
  const shown = dialog(
    "analyse.embed",
    h("div", { class: "stack embed-kinds" }, kinds.element, help),
    preview,
    h("div", { class: "stack" }, choices, code),
    h("div", { class: "row fill embed-take" }, take),
  );
  shown.classList.add("embed-dialog");
  kinds.set(kind);
  choose(kind);
}
