// A seat's clock, and the choice of one before a game.
import { t } from "../shell/i18n.js";
import { field } from "../ui/controls.js";
import { h, refill, say } from "../ui/dom.js";

const TICK_MS = 100;
export const LOW_SECONDS = 20;

/** As in 2:05. @param {number} seconds */
export const clockText = (seconds) =>
  `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;

/** Counts down from Python's last word. @param {import("../board/types.js").Side} side */
export function clockFace(side) {
  const element = h("span", { class: "game-clock mono", role: "timer" });
  let timer = 0;

  /** @param {import("../views.js").ClockView | null} [clock] */
  function draw(clock) {
    clearTimeout(timer);
    if (!clock) return say(element, "");
    const isRunning = clock.running === side;
    const used = isRunning ? Math.max(0, Date.now() - clock.since) / 1000 : 0;
    const left = Math.ceil(Math.max(0, clock.left[side] - used));
    say(element, clockText(left));
    element.classList.toggle("low", left < LOW_SECONDS);
    if (isRunning && left) timer = window.setTimeout(draw, TICK_MS, clock);
  }

  return { element, draw };
}

/** @param {string} clock minutes and the increment, such as `5+3`, or `none` */
export function clockName(clock) {
  const [minutes, increment] = clock.split("+").map(Number);
  return clock === "none" ? t("game.noClock") : t("game.timeControl", { minutes, increment });
}

/** @param {(clock: string) => unknown} onchange */
export function clockChooser(onchange) {
  const menu = h("select");
  menu.onchange = () => onchange(menu.value);

  /** An address may choose a clock that is not among the usual. @type {(chosen: string, usual: string[]) => void} */
  const set = (chosen, usual) => {
    const options = [...new Set([...usual, chosen])].map((value) => [value, clockName(value)]);
    refill(menu, options, () => options.map(([value, text]) => h("option", { value }, text)));
    menu.value = chosen;
  };

  return { element: field("game.clock", menu), set };
}
