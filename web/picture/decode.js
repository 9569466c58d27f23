// Has the browser turn a file into pixels.
import { Refusal } from "../shell/python.js";
import { h } from "../ui/dom.js";

const GIF = { end: "\0;", padding: 512 };
const JPEG = { start: "\xff\xd8", segmentHead: 4, pixels: 0xffda, end: "\xff\xd9" };
/** A file is checked so many bytes at a time: a tab has no room for a large one whole. */
const BLOCK = 1 << 20;

/** An image's size is known from its header, before any memory goes on its pixels. @param {Blob} file */
async function areaOf(file) {
  const image = h("img", { src: URL.createObjectURL(file) });
  await new Promise((resolve) => {
    image.onload = image.onerror = resolve;
  });
  URL.revokeObjectURL(image.src);
  return image.naturalWidth * image.naturalHeight;
}

/** @type {(file: Blob, start: number) => Promise<DataView>} */
const blockAt = async (file, start) =>
  new DataView(await file.slice(start, start + BLOCK).arrayBuffer());

/** Sending a buffer down a closing channel frees it now, where garbage would linger. */
function release(/** @type {ArrayBufferLike} */ buffer) {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(null, [buffer]);
  port2.close();
}

/**
 * Whether a mark comes after `start`. The search begins at the end, where a sound file has it.
 * @type {(file: Blob, mark: string, start: number) => Promise<boolean>}
 */
async function holds(file, mark, start) {
  const [first, ...rest] = [...mark].map((letter) => letter.charCodeAt(0));
  for (let end = file.size; end - start >= mark.length; end -= BLOCK - rest.length) {
    const bytes = new Uint8Array((await blockAt(file, Math.max(start, end - BLOCK))).buffer);
    for (let at = bytes.indexOf(first); at >= 0; at = bytes.indexOf(first, at + 1)) {
      if (rest.every((byte, index) => bytes[at + 1 + index] === byte)) return true;
    }
    release(bytes.buffer);
  }
  return false;
}

/**
 * Skips a JPEG's segments before its pixels, as one may hold a thumbnail with its own end mark.
 * @param {Blob} file
 */
async function startOfPixels(file) {
  let start = JPEG.start.length;
  while (start + JPEG.segmentHead <= file.size) {
    const bytes = await blockAt(file, start);
    let at = 0;
    while (at + JPEG.segmentHead <= bytes.byteLength) {
      if (bytes.getUint8(at) !== 0xff || bytes.getUint16(at) === JPEG.pixels) return start + at;
      at += bytes.getUint8(at + 1) === 0xff ? 1 : 2 + bytes.getUint16(at + 2);
    }
    start += at;
  }
  return start;
}

/**
 * Whether a picture lacks its end. Firefox would paint what is missing white, and not tell.
 * @param {Blob} file
 */
async function isCutShort(file) {
  const head = await blockAt(file, 0);
  const text = new TextDecoder("latin1").decode(head);
  if (text.startsWith("PNG", 1)) return !(await holds(file, "IEND", 0));
  if (text.startsWith("GIF8")) return !(await holds(file.slice(-GIF.padding), GIF.end, 0));
  if (text.startsWith("BM")) return file.size < 6 || file.size < head.getUint32(2, true);
  return text.startsWith(JPEG.start) && !(await holds(file, JPEG.end, await startOfPixels(file)));
}

/**
 * Returns the picture upright, on white, and small enough for the reader.
 * @param {Blob} file
 * @param {import("../views.js").PictureLimits} limits
 */
export async function decode(file, { side, megapixels, megabytes }) {
  const tooLarge = new Refusal({ code: "picture_large", values: { megapixels, megabytes } });
  if (file.size > megabytes * 1e6) throw tooLarge;
  if (await isCutShort(file)) throw new Refusal({ code: "picture_cut", values: {} });
  const area = (await areaOf(file.slice(0, BLOCK, file.type))) || (await areaOf(file));
  if (area > megapixels * 1e6) throw tooLarge;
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
