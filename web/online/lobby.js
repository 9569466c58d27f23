// Before a game: the room's ID or the search for an opponent, and the terms to play on.
import { errorText, t } from "../shell/i18n.js";
import { go, href } from "../shell/router.js";
import { button, copy, field, sideChooser, sizeChooser } from "../ui/controls.js";
import { h, refill, say } from "../ui/dom.js";
import { session, tell } from "./connection.js";

/**
 * @typedef {import("./types.js").Side} Side
 * @typedef {import("./types.js").TimeControl} TimeControl
 * @typedef {{size: number, clock: TimeControl | null, side: Side, fen?: string}} Terms
 */

const CLOCKS = ["none", "1+1", "3+2", "5+3", "10+5", "30+0"];

/** @param {string} text minutes, then the increment in seconds; an address turns + into a space */
export function clockOf(text) {
  const [minutes, increment = 0] = text.split(/[+ ]/).map(Number);
  return text === "none" ? null : { seconds: Math.round(60 * minutes), increment };
}

/** @param {TimeControl | null} clock */
export const clockText = (clock) => (clock ? `${clock.seconds / 60}+${clock.increment}` : "none");

/** @param {string} key @param {string} action @param {(text: string) => unknown} onsubmit */
export function textForm(key, action, onsubmit) {
  const input = h("input", { required: true, maxlength: 40, autocomplete: "off" });
  input.spellcheck = false;
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    onsubmit(input.value);
  };
  const send = h("button", { class: "button", t: action });
  const element = h("form", { class: "online-form", onsubmit: submit }, field(key, input), send);
  return { element, input };
}

/** @param {(choice: Partial<Terms>) => void} choose */
function termsCard(choose) {
  const size = sizeChooser((size) => choose({ size, fen: undefined }));
  const clock = h("select", { onchange: () => choose({ clock: clockOf(clock.value) }) });
  const side = sideChooser("play.side", (side) => choose({ side }));
  const sideField = field("play.side", side.element);
  const element = h(
    "section",
    { class: "card" },
    h("div", { class: "row fill" }, field("common.boardSize", size.element), sideField),
    field("online.clock", clock),
  );

  /** @param {Terms} terms @param {boolean} random */
  function draw(terms, random) {
    size.set(terms.size);
    side.set(terms.side);
    sideField.hidden = random;
    const chosen = clockText(terms.clock);
    const options = [...new Set([...CLOCKS, chosen])].map((value) => {
      const control = clockOf(value);
      const words = control && { minutes: control.seconds / 60, increment: control.increment };
      return { value, text: words ? t("online.timeControl", words) : t("online.noClock") };
    });
    refill(clock, options, () => options.map(({ value, text }) => h("option", { value }, text)));
    clock.value = chosen;
  }

  return { element, draw };
}

/** @param {import("./types.js").Friend} friend */
function inviteRow({ name }) {
  const invite = button("online.invite", () => tell("invite", { name }));
  return h("div", { class: "row" }, h("bdi", { class: "grow" }, name), invite);
}

/** @param {(choice: Partial<Terms>) => void} choose */
export function lobby(choose) {
  const terms = termsCard(choose);
  const id = h("strong", { class: "online-id mono" });
  const friends = h("div", { class: "stack" });
  const invitation = h(
    "section",
    { class: "card" },
    h("h2", { t: "online.roomId" }),
    id,
    h("p", { class: "muted small", t: "online.share" }),
    button("online.copyLink", () => copy(location.href), { icon: "link", kind: "primary" }),
    friends,
  );
  const standing = h("p", { class: "muted small" });
  const search = h(
    "section",
    { class: "card" },
    h("h2", { t: "play.random" }),
    h("progress", { label: "online.seeking" }),
    standing,
    button("common.cancel", () => go("play")),
  );
  const cause = h("p", { role: "alert" });
  const anew = h("a", { class: "button primary", href: href("online"), t: "online.newRoom" });
  const failure = h("section", { class: "card" }, cause, anew);
  const typed = textForm("online.haveId", "online.join", (room) => go("online", { room }));
  const join = h("section", { class: "card" }, typed.element);
  const parts = [failure, invitation, search, terms.element, join];

  /**
   * @param {object} state
   * @param {import("./types.js").Room} [state.room] one that waits for its second player
   * @param {Terms} state.wanted
   * @param {boolean} state.seeking
   * @param {import("./types.js").Refusal} [state.refusal]
   */
  function draw({ room, wanted, seeking, refusal }) {
    failure.hidden = !refusal;
    say(cause, refusal ? errorText(refusal) : "");
    invitation.hidden = !room;
    id.textContent = room?.room.replace(/^.{4}/, "$&-") ?? "";
    const online = session.friends.filter((friend) => friend.online);
    friends.hidden = online.length === 0;
    refill(friends, online, () => online.map(inviteRow));
    search.hidden = !seeking;
    standing.textContent = t(session.name ? "online.seekRated" : "online.seekGuest");
    terms.element.hidden = !room && !seeking;
    terms.draw(room ? { ...room, side: room.you } : wanted, seeking);
    join.hidden = seeking;
  }

  return { element: h("div", { class: "stack" }, ...parts), draw };
}
