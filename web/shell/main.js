// Starts the shell: the words, the frame around every screen, Python, and the first screen.
import { relay } from "../site.js";
import { takeDrops } from "./drops.js";
import { embedded } from "./embedding.js";
import { createFrame } from "./frame.js";
import { guardDoubleTaps, guardFocus } from "./guards.js";
import { reword } from "./i18n.js";
import { startPython } from "./python.js";
import { startRouter } from "./router.js";
import { applySettings } from "./settings.js";

async function start() {
  applySettings();
  await reword();
  const frame = createFrame();
  guardDoubleTaps();
  guardFocus();
  if (!embedded) {
    startPython();
    takeDrops();
  }
  await startRouter(frame.show);
  if (embedded) (await import("../embed/host.js")).greetHost();
  if (relay && !embedded) import("../online/presence.js");
}

start();
