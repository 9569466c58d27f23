// Buttons and form controls, labelled by the keys of their texts.
import { SIDES } from "../board/sides.js";
import { sideName, t } from "../shell/i18n.js";
import { dialog } from "./dialog.js";
import { h, say } from "./dom.js";
import { icon } from "./icons.js";
import { notify } from "./notices.js";

/** @typedef {{value: any, t?: string, text?: string, picture?: Node}} Option */

/**
 * @param {string} key
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {{icon?: string, kind?: "primary" | "quiet" | "danger"}} [looks]
 */
export function button(key, onclick, looks = {}) {
  const props = { type: "button", class: `button ${looks.kind ?? ""}`, onclick };
  return h("button", props, looks.icon && icon(looks.icon), h("span", { t: key }));
}

/**
 * @param {string} name
 * @param {string} key
 * @param {(event: MouseEvent) => unknown} onclick
 */
export function iconButton(name, key, onclick) {
  const props = { type: "button", class: "button quiet icon-only", label: key, onclick };
  return h("button", props, icon(name));
}

/**
 * A row of buttons of which one is pressed.
 * @param {string} key
 * @param {Option[]} options
 * @param {(value: any) => unknown} onchange
 */
export function segmented(key, options, onchange) {
  /** @param {unknown} chosen */
  const set = (chosen) => {
    buttons.forEach((button, index) => {
      button.ariaPressed = `${options[index].value === chosen}`;
    });
  };
  const buttons = options.map(({ value, t, text, picture }) => {
    const onclick = () => {
      set(value);
      onchange(value);
    };
    const props = { type: "button", "aria-pressed": false, onclick };
    return picture
      ? h("button", props, picture, h("span", { t }))
      : h("button", { ...props, t }, text);
  });
  return { element: h("div", { class: "segmented", role: "group", label: key }, ...buttons), set };
}

/** @param {(size: number) => unknown} onchange */
export function sizeChooser(onchange) {
  const sizes = [8, 10].map((value) => ({ value, t: `common.size${value}` }));
  return segmented("common.boardSize", sizes, onchange);
}

/**
 * The sides' names follow the colours shown, so they are written whenever it is set.
 * @param {string} key
 * @param {(side: import("../board/types.js").Side) => unknown} onchange
 */
export function sideChooser(key, onchange) {
  const options = SIDES.map((value) => ({ value }));
  const { element, set: press } = segmented(key, options, onchange);
  const names = SIDES.map((side, index) => {
    const name = h("span");
    element.children[index].append(h("span", { class: "disc", "data-side": side }), name);
    return name;
  });
  const [black, white] = element.children;
  /**
   * @param {import("../board/types.js").Side} chosen
   * @param {import("../board/types.js").Rules} [rules] whose first mover is put first
   */
  function set(chosen, rules) {
    press(chosen);
    const first = rules?.first_mover === "white" ? white : black;
    if (element.firstChild !== first) element.prepend(first);
    for (const [index, side] of SIDES.entries()) say(names[index], sideName(side, rules));
  }
  return { element, set };
}

/**
 * @param {string} key
 * @param {HTMLElement} control
 */
export function field(key, control) {
  const tag = control.matches("input, select, textarea") ? "label" : "div";
  return h(tag, { class: "field" }, h("span", { t: key }), control);
}

/**
 * A hidden input, to be clicked. The same file may be picked twice in a row.
 * @param {(file: File) => unknown} onpick
 * @param {object} [props]
 */
export function filePicker(onpick, props) {
  const picker = h("input", { type: "file", hidden: true, ...props });
  picker.onchange = () => {
    if (picker.files?.[0]) onpick(picker.files[0]);
    picker.value = "";
  };
  return picker;
}

/**
 * @param {string} name
 * @param {BlobPart} text
 * @param {string} type
 */
export function download(name, text, type) {
  saveFile(name, URL.createObjectURL(new Blob([text], { type })));
}

/** @type {(name: string, href: string) => void} */
export function saveFile(name, href) {
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Copies text, or shows it to be copied by hand where the clipboard is denied.
 * @param {string} text
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    notify(t("common.copied"));
  } catch {
    const box = h(
      "textarea",
      { class: "mono", readonly: true, rows: 4, label: "common.copy" },
      text,
    );
    dialog("common.copy", box);
    box.select();
  }
}
