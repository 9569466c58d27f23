// During and after a game: clocks, offers, the claim, and what comes next.
import { otherSide, SIDES } from "../board/sides.js";
import { t } from "../shell/i18n.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { h, say } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { session, tell } from "./connection.js";

/** @typedef {import("./types.js").Room} Room */

const LOW_SECONDS = 20;

/** @param {number} seconds */
function clockFace(seconds) {
  const whole = Math.ceil(seconds);
  return `${Math.floor(whole / 60)}:${`${whole % 60}`.padStart(2, "0")}`;
}

/**
 * @param {ReturnType<typeof import("../game/layout.js").gameLayout>} layout
 * @param {{study(screen: string): unknown, again(): unknown}} afterwards
 */
export function gameControls(layout, { study, again }) {
  /** @type {Room | undefined} */
  let room;
  let heardAt = 0;
  /** @param {string} type */
  const act = (type) => tell(type, { game: room?.game });

  const resign = button(
    "game.resign",
    async () => (await confirmed("game.resignQuestion", "game.resign")) && act("resign"),
    { icon: "flag" },
  );
  const offerDraw = button("game.offerDraw", () => act("draw"), { icon: "handshake" });
  const playing = h("div", { class: "game-controls" }, offerDraw, resign);
  const rematch = button("game.rematch", () => act("rematch"), { kind: "primary" });
  layout.resultActions.append(
    rematch,
    button("game.newGame", again),
    button("common.analyse", () => study("analyse"), { icon: "search" }),
    button("common.review", () => study("review"), { icon: "chart" }),
  );

  const offerText = h("p");
  const accept = button("online.accept", () => act(room?.outcome ? "rematch" : "draw"), {
    kind: "primary",
  });
  const decline = button("online.decline", () => act("decline"));
  const answers = h("div", { class: "game-controls" }, accept, decline);
  const offer = h("section", { class: "card" }, offerText, answers);
  const absenceText = h("p");
  const claim = button("online.claim", () => act("claim"), { kind: "primary" });
  const absence = h("section", { class: "card" }, absenceText, claim);
  const element = h("div", { class: "stack" }, offer, absence, playing);

  /** Counts down from the relay's last word, and stands still while there is no connection. */
  function tick() {
    if (!room || session.state !== "connected") return;
    const passed = (performance.now() - heardAt) / 1000;
    for (const side of SIDES) {
      const { clock } = room;
      const used = clock?.running === side ? Math.max(0, passed - clock.held) : 0;
      const left = Math.max(0, (clock?.left[side] ?? 0) - used);
      say(layout.clocks[side], clock ? clockFace(left) : "");
      layout.clocks[side].classList.toggle("low", left < LOW_SECONDS);
    }
    const count = Math.ceil((room.players[otherSide(room.you)]?.claim_in ?? 0) - passed);
    const key = room.outcome || count <= 0 ? "online.opponentLeft" : "online.opponentAway";
    say(absenceText, t(key, { count }));
    claim.hidden = room.outcome !== null || count > 0;
  }

  /** @param {Room | undefined} next */
  function draw(next) {
    if (next !== room) heardAt = performance.now();
    room = next;
    if (!room) {
      layout.clocks.black.textContent = layout.clocks.white.textContent = "";
      return;
    }
    const wasAway = !absence.hidden;
    const [kind, mine] = [room.outcome ? "rematch" : "draw", room.offer === room.you];
    const text = room.offer ? t(`online.${kind}.${mine ? "sent" : "received"}`) : "";
    if (text && text !== offerText.textContent) announce(text);
    offerText.textContent = text;
    offer.hidden = !room.offer;
    answers.hidden = mine;
    absence.hidden = typeof room.players[otherSide(room.you)]?.claim_in !== "number";
    playing.hidden = room.outcome !== null;
    const cutOff = session.state !== "connected";
    for (const control of [resign, accept, decline, claim]) control.disabled = cutOff;
    offerDraw.disabled = rematch.disabled = cutOff || mine;
    tick();
    if (!wasAway && !absence.hidden) announce(absenceText.textContent);
  }

  return { element, draw, tick };
}
