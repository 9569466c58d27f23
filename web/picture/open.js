// Takes a picture that was picked, taken, pasted or dropped to the calculator's editor.
import { errorText, t } from "../shell/i18n.js";
import { connect, Refusal, startPython } from "../shell/python.js";
import { go } from "../shell/router.js";
import { routeOf } from "../shell/routes.js";
import { h, loadStyles } from "../ui/dom.js";
import { announce, dismissLoadFault, notify } from "../ui/notices.js";
import { askForCorners } from "./corners.js";
import { decode } from "./decode.js";
import { figure } from "./figure.js";
import { pictureSlot } from "./tools.js";

const { ask } = connect("picture");
const isAtCalculator = () => routeOf(location.href)?.name === "analyse";
const closeDialog = () => document.querySelector("dialog")?.close();
loadStyles(new URL("figure.css", import.meta.url));
let newest = 0;

/** @returns {Promise<import("../views.js").PictureLimits>} */
export function prepare() {
  startPython();
  return ask("prepare");
}

/** @param {Blob} file */
export function openPicture(file) {
  return reading(async (isWanted) => {
    const pixels = await decode(file, await prepare());
    try {
      await read(pixels, isWanted);
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "picture_no_board")) throw error;
      if (!isWanted()) return;
      closeDialog();
      adjust(pixels);
    }
  });
}

/**
 * Says that a picture is being read, and then why it could not be. A later one takes its place.
 * @param {(isWanted: () => boolean) => Promise<void>} job
 * @param {(why: string) => unknown} [refuse]
 */
async function reading(job, refuse = (why) => notify(why, { kind: "error" })) {
  const turn = ++newest;
  dismissLoadFault();
  const dismiss = notify(t("picture.reading"), { sticky: true });
  try {
    await job(() => turn === newest);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refuse(errorText(error));
  } finally {
    dismiss();
  }
}

/**
 * @param {ImageData} pixels
 * @param {import("./figure.js").Point[]} [found]
 */
function adjust(pixels, found) {
  askForCorners(
    pixels,
    (corners, refuse) => reading((isWanted) => read(pixels, isWanted, corners), refuse),
    found,
  );
}

/**
 * @param {ImageData} pixels
 * @param {() => boolean} isWanted
 * @param {import("./figure.js").Point[]} [given]
 */
async function read(pixels, isWanted, given) {
  const { width, height, data } = pixels;
  const file = new File([data], "pixels");
  /** @type {import("../views.js").ReadPicture} */
  const { board, corners, doubts } = await ask("read", { width, height, corners: given }, file);
  if (!isWanted()) return;
  closeDialog();
  if (!isAtCalculator()) await go("analyse");
  if (!isAtCalculator()) return; // The user would not leave their game.
  await connect("analyse").ask("copy_board", board);
  const { element, outline } = figure(pixels, corners);
  outline(doubts);
  const props = { type: "button", class: "picture-proof", onclick: () => adjust(pixels, corners) };
  pictureSlot.replaceChildren(h("button", props, element, h("span", { t: "picture.adjust" })));
  announce(t("picture.done", { doubts: doubts.length }));
  scrollTo(0, 0);
}
