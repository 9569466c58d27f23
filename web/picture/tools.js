// What the editor shows of the picture reader. The rest of it loads when one of these is used.
import { button, filePicker } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** Holds the picture that the position was read from. */
export const pictureSlot = h("div", { class: "analyse-picture" });

/**
 * @param {string} key
 * @param {"picture" | "camera"} icon
 */
export function pictureButton(key, icon) {
  // Android's picker offers no camera unless it is asked for alone.
  const capture = icon === "camera" && "environment";
  const open = async (/** @type {File} */ file) => (await import("./open.js")).openPicture(file);
  const picker = filePicker(open, { accept: "image/*", capture });
  const pick = async () => {
    picker.click();
    (await import("./open.js")).prepare().catch(() => {}); // Opening will say what is wrong.
  };
  return button(key, pick, { icon });
}
