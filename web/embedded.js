// The framed calculator's side of the conversation with its host page. docs/embedding.md has the
// messages. They hold only what the host could work out itself, so any origin may hear them.

/** @param {string} type @param {object} details */
const tell = (type, details) => parent.postMessage({ type: `crownhead:${type}`, ...details }, "*");

/**
 * @param {{setPosition(fen: string, size: number): unknown, analyse(): unknown}} calculator
 */
export function connectHost(calculator) {
  addEventListener("message", ({ source, data }) => {
    if (source !== parent) return;
    if (data?.type === "crownhead:position") {
      calculator.setPosition(String(data.fen ?? ""), Number(data.size ?? 8));
    } else if (data?.type === "crownhead:analyse") {
      calculator.analyse();
    }
  });
  const page = document.documentElement;
  new ResizeObserver(() =>
    tell("height", { height: Math.ceil(page.getBoundingClientRect().height) }),
  ).observe(page);
  tell("ready", {});
  return {
    report: (/** @type {object} */ analysis) => tell("analysis", analysis),
    /** @param {string} code @param {string} message */
    reportError: (code, message) => tell("error", { code, message }),
  };
}
