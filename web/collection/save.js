// The dialog that offers a game's PDN.
import { button, copy, download } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

/** Offers PDN as a file, or to copy. @param {string | undefined} text */
export function showPdn(text) {
  if (!text) return;
  const save = () => download("game.pdn", text, "application/x-pdn");
  dialog(
    "collection.save",
    h("textarea", { class: "mono", readonly: true, rows: 10, label: "collection.save" }, text),
    h(
      "div",
      { class: "row fill" },
      button("common.copy", () => copy(text), { icon: "copy" }),
      button("collection.download", save, { icon: "download", kind: "primary" }),
    ),
  );
}
