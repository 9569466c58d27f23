// Has the browser turn a file into pixels.
import { Refusal } from "../shell/python.js";
import { h } from "../ui/dom.js";

const GIF = { end: "\0;", padding: 512 };
const JPEG = { start: "\xff\xd8", pixels: "\xff\xda", end: "\xff\xd9" };

/** An image's size is known from its header, before any memory goes on its pixels. @param {Blob} file */
async function areaOf(file) {
  const image = h("img", { src: URL.createObjectURL(file) });
  await new Promise((resolve) => {
    image.onload = image.onerror = resolve;
  });
  URL.revokeObjectURL(image.src);
  return image.naturalWidth * image.naturalHeight;
}

/**
 * Whether a picture lacks its end. Firefox would paint what is missing white, and not tell.
 * @param {Blob} file
 */
async function isCutShort(file) {
  const bytes = new DataView(await file.arrayBuffer());
  const text = new TextDecoder("latin1").decode(bytes);
  if (text.startsWith("PNG", 1)) return !text.includes("IEND");
  if (text.startsWith("GIF8")) return !text.slice(-GIF.padding).includes(GIF.end);
  if (text.startsWith("BM")) return text.length < 6 || text.length < bytes.getUint32(2, true);
  if (!text.startsWith(JPEG.start)) return false;
  // The segments before the pixels are skipped, as one may hold a thumbnail with its own end mark.
  let at = JPEG.start.length;
  while (at + 4 <= text.length && text[at] === "\xff" && !text.startsWith(JPEG.pixels, at)) {
    at += text[at + 1] === "\xff" ? 1 : 2 + bytes.getUint16(at + 2);
  }
  return !text.includes(JPEG.end, at);
}

/**
 * Returns the picture upright, on white, and small enough for the reader.
 * @param {Blob} file
 * @param {import("../views.js").PictureLimits} limits
 */
export async function decode(file, { side, megapixels, megabytes }) {
  if (file.size > megabytes * 1e6 || (await areaOf(file)) > megapixels * 1e6) {
    throw new Refusal({ code: "picture_large", values: { megapixels, megabytes } });
  }
  if (await isCutShort(file)) throw new Refusal({ code: "picture_cut", values: {} });
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Refusal({
      code: file.type.startsWith("image/") ? "picture_damaged" : "picture_kind",
      values: {},
    });
  });
  const scale = Math.min(1, side / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((at) => Math.round(at * scale) || 1);
  const pen = penOf(h("canvas", { width, height }));
  pen.fillStyle = "white";
  pen.fillRect(0, 0, width, height);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return pen.getImageData(0, 0, width, height);
}

/** @param {HTMLCanvasElement} canvas */
export const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
