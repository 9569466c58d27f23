// Following a live game: the user says which side is theirs.
import { SIDES } from "../board/sides.js";
import { sideName, t } from "../shell/i18n.js";
import { bringIntoView } from "../ui/attention.js";
import { segmented } from "../ui/controls.js";
import { h, say } from "../ui/dom.js";

/** @param {import("./screen.js").Send} send */
export function followCard(send) {
  const options = [{ value: null, t: "analyse.follow.off" }, ...SIDES.map((value) => ({ value }))];
  const choice = segmented("analyse.follow.title", options, async (side) => {
    await send("follow", { side });
    if (!side) return;
    // The card has moved up, to share the first screen with the board and the answer.
    scrollTo(0, 0);
    bringIntoView(element);
  });
  const help = h("p", { class: "small muted", t: "analyse.follow.help", hidden: true });
  const element = h(
    "div",
    { class: "card analyse-follow" },
    h("div", { class: "row" }, h("span", { t: "analyse.follow.title" }), choice.element),
    help,
  );

  /** @param {import("../views.js").FollowingView | null} following */
  function draw(following) {
    choice.set(following?.side ?? null);
    element.classList.toggle("on", Boolean(following));
    help.hidden = !following;
    for (const [index, side] of SIDES.entries()) {
      const button = choice.element.children[index + 1];
      say(button, sideName(side));
      button.ariaLabel = t("analyse.follow.as", { side });
    }
  }
  return { element, draw };
}
