// What online play has to say on any screen: notices, and a banner for each game in progress.

import { rulesParams } from "../board/rules.js";
import { errorText, t } from "../shell/i18n.js";
import { python } from "../shell/python.js";
import { go } from "../shell/router.js";
import { href } from "../shell/routes.js";
import { h, loadStyles, refill } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { rulesText } from "../ui/rules.js";

/** By room, what takes away the notice that leads there. @type {Map<string, () => void>} */
const ways = new Map();
const ENDINGS = ["won", "lost", "drawn", "called_off", "ended"];
/** What takes away the news of a game's end, lest it pass for the next game's. @type {(() => void)[]} */
const endings = [];
let wasPlaying = false;

/** @param {import("../views.js").OnlineNotice} notice */
export function showNotice({ topic, name, request, room, rules }) {
  const values = {
    name,
    request: t(`account.request.${request}`),
    rules: rules && rulesText(rules),
  };
  const text = t(`online.notice.${topic}`, values);
  const sticky = topic === "invitation";
  const run = () =>
    go("online", room ? { room, ...(rules && rulesParams(rules)) } : { mode: "account" });
  const way = { text: t(sticky ? "online.join" : "online.open"), run };
  const action = room || topic === "friend_request" ? way : undefined;
  ways.get(room ?? "")?.();
  const dismiss = notify(text, {
    kind: topic === "unconfirmed" ? "error" : "info",
    action,
    sticky,
  });
  if (room) ways.set(room, dismiss);
  if (ENDINGS.includes(topic)) endings.push(dismiss);
}

/** @param {import("../views.js").FaultView} fault */
export const showFault = (fault) => notify(errorText(fault), { kind: "error" });

/** @param {import("../views.js").RoomSummary} game */
function banner({ room, opponent }) {
  return h(
    "div",
    { class: "banner warn row online-banner" },
    h("span", { class: "grow", t: "online.inProgress" }),
    opponent && h("bdi", { class: "badge" }, opponent),
    h("a", { class: "button primary", href: href("online", { room }), t: "game.backToGame" }),
  );
}

const banners = h("div", { "aria-live": "polite" });
loadStyles(new URL("news.css", import.meta.url));
document.querySelector("main")?.prepend(banners);
python.addEventListener("view", (event) => {
  /** @type {{screen: string, view: import("../views.js").OnlineView}} */
  const { screen, view } = /** @type {CustomEvent} */ (event).detail;
  if (screen !== "online") return;
  refill(banners, view.games, () => view.games.map(banner));
  ways.get(view.table?.room ?? "")?.();
  const isPlaying = view.table?.state === "playing";
  if (isPlaying && !wasPlaying) for (const dismiss of endings.splice(0)) dismiss();
  wasPlaying = isPlaying;
});
