// Above a collection's game in the calculator: the way back to the list, and the games beside it.

import { onReword, t } from "../shell/i18n.js";
import { connect } from "../shell/python.js";
import { href } from "../shell/routes.js";
import { iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { follow } from "./follow.js";

export function originBar() {
  const { send } = connect("collection");
  /** @type {string | null} */
  let origin = null;
  /** @type {import("../views.js").OriginView | null | undefined} */
  let shown;
  /** @param {number} step */
  async function turn(step) {
    const opened = await send("neighbour", { origin, step });
    if (opened === null) notify(t("collection.noMoreGames"));
    follow(opened);
  }
  const back = h("a", { class: "grow collection-origin" });
  back.style.setProperty("overflow-wrap", "anywhere");
  const place = h("span", { class: "muted small" });
  const previous = iconButton("previous", "collection.previousGame", () => turn(-1));
  const next = iconButton("next", "collection.nextGame", () => turn(1));
  const props = { class: "row", label: "collection.origin", hidden: true };
  const element = h("nav", props, back, previous, place, next);

  function word() {
    element.hidden = !shown;
    if (!shown) return;
    const [at, count] = shown.place ?? [];
    back.href = href("collection", shown.params);
    back.textContent = shown.name;
    place.textContent = at
      ? t("collection.place", { at, count })
      : t("collection.game", { number: shown.number });
    [previous.disabled, next.disabled] = [at === 1, Boolean(at) && at === count];
  }

  async function locate() {
    const asked = origin;
    const found = asked ? await send("locate", { origin }) : null;
    if (asked !== origin) return;
    shown = found;
    word();
  }

  /** @param {string | null} source the game's collection and number */
  function draw(source) {
    if (source === origin) return;
    origin = source;
    locate();
  }

  // The list may have changed while another screen was shown.
  new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && locate()).observe(element);
  onReword(word);
  return { element, draw };
}
