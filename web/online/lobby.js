// Before a game: the room's ID or the search for an opponent, and the terms to play on.

import { rulesParams } from "../board/rules.js";
import { clockChooser, clockName } from "../game/clock.js";
import { errorText, t } from "../shell/i18n.js";
import { setPreference } from "../shell/preferences.js";
import { go } from "../shell/router.js";
import { href } from "../shell/routes.js";
import { bringIntoView, present } from "../ui/attention.js";
import { button, copy, field, sideChooser } from "../ui/controls.js";
import { h, refill, say } from "../ui/dom.js";
import { rulesChooser, rulesText } from "../ui/rules.js";
import { accountLink } from "./account-link.js";

/**
 * @typedef {import("../views.js").OnlineTableView} Table
 * @typedef {import("../views.js").FriendView} Friend
 * @typedef {import("../board/types.js").Rules} Rules
 * @typedef {import("./screen.js").Send} Send
 */

/** @param {string} key @param {string} action @param {(text: string) => unknown} onsubmit */
export function textForm(key, action, onsubmit) {
  const input = h("input", { required: true, autocomplete: "off", spellcheck: "false" });
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    onsubmit(input.value);
  };
  const send = h("button", { class: "button", t: action });
  const element = h("form", { class: "online-form", onsubmit: submit }, field(key, input), send);
  return { element, input };
}

/** @param {Send} send */
function termsCard(send) {
  let mode = "room";
  /** @param {Record<string, string>} choices */
  const choose = (choices) => send("choose", { choices });
  const rules = rulesChooser((chosen) => choose(rulesParams(chosen)));
  const clock = clockChooser((chosen) => {
    choose({ clock: chosen });
    setPreference(`online.clock.${mode}`, chosen);
  });
  const side = sideChooser("play.side", (side) => choose({ side }));
  const sideField = field("play.side", side.element);
  const element = h(
    "section",
    { class: "card" },
    field("rules.title", rules.element),
    h("div", { class: "row fill" }, clock.element, sideField),
  );

  /** @param {Table} table */
  function draw(table) {
    const { terms } = table;
    mode = table.mode;
    rules.set(table.board.rules);
    side.set(terms.side, table.board.rules);
    sideField.hidden = table.state !== "waiting";
    clock.set(terms.clock, terms.clocks);
  }

  return { element, draw, chooseRules: rules.open };
}

/** What the host passes on. @param {Send} send */
function roomCard(send) {
  const id = h("strong", { class: "online-id mono" });
  const [rules, clock] = [h("div"), h("div")];
  const friends = h("div", { class: "stack" });
  const element = h(
    "section",
    { class: "card" },
    h("h2", { t: "online.roomId" }),
    id,
    h("div", { class: "online-rules" }, rules, clock),
    h("p", { class: "muted small", t: "online.share" }),
    button("online.copyLink", () => copy(location.href), { icon: "link", kind: "primary" }),
    friends,
  );

  /** @param {Friend} friend */
  function inviteRow({ name }) {
    const invite = button("online.invite", () => send("invite", { name }));
    return h("div", { class: "row" }, h("bdi", { class: "grow" }, name), invite);
  }

  /** @param {string | null} room @param {Rules} inForce @param {string} time @param {Friend[]} online */
  function draw(room, inForce, time, online = []) {
    element.hidden = !room;
    say(id, room?.replace(/^.{4}/, "$&-") ?? "");
    say(rules, rulesText(inForce));
    say(clock, clockName(time));
    friends.hidden = online.length === 0;
    refill(friends, online, () => online.map(inviteRow));
  }

  return { element, draw };
}

/** A friend's room whose rules the player has not seen yet. @param {Send} send */
function invitationCard(send) {
  const [name, clock, meaning] = [h("h2"), h("strong"), h("p")];
  const stay = button("online.stay", () => send("decline_invitation"));
  const join = h("a", { class: "button primary", t: "online.joinRoom" });
  const lead = h("p", { class: "muted small", t: "online.otherRules" });
  const element = h(
    "section",
    { class: "card", role: "alert" },
    lead,
    name,
    clock,
    meaning,
    join,
    stay,
  );

  /** @param {Table} table */
  function draw({ invitation, room }) {
    present(element, invitation !== null);
    if (!invitation) return;
    say(name, rulesText(invitation.rules));
    say(clock, clockName(invitation.clock));
    stay.hidden = !room;
    say(meaning, t(`rules.${invitation.rules.name}.meaning`));
    join.href = href("online", invitation.link);
  }

  return { element, draw };
}

/** @param {Send} send */
export function lobby(send) {
  const [terms, room, invitation] = [termsCard(send), roomCard(send), invitationCard(send)];
  const standing = h("p", { class: "muted small" });
  const search = h(
    "section",
    { class: "card" },
    h("h2", { t: "play.random" }),
    h("progress", { label: "online.status.seeking" }),
    standing,
    button("common.cancel", () => go("play")),
  );
  const [cause, anew] = [h("p", { role: "alert" }), h("a", { class: "button primary" })];
  const failure = h("section", { class: "card" }, cause, anew);
  const typed = textForm("online.haveId", "online.join", (text) => send("try_id", { text }));
  const idFault = h("p", { class: "banner bad", role: "alert" });
  const join = h("section", { class: "card" }, idFault, typed.element);
  // A friend who was told an ID arrives here too, and must see where it goes without scrolling.
  const parts = [failure, room.element, search, invitation.element, join, terms.element];
  for (const part of parts) part.hidden = true;

  /**
   * @param {Table} table
   * @param {import("../views.js").OnlineView} view
   * @param {string | null} earlyRoom one that was opened ahead of Python
   */
  function draw(table, view, earlyRoom) {
    const { state, refusal, id_refusal } = table;
    present(failure, refusal !== null);
    say(cause, refusal ? errorText(refusal) : "");
    anew.href = href("online", table.again);
    say(anew, t(`online.anew.${table.mode}`));
    const online = view.friends.filter((friend) => friend.state === "online");
    const isHosting = table.status === "waiting";
    const open = isHosting ? table.room : state === "entering" ? earlyRoom : null;
    room.draw(open, table.board.rules, table.terms.clock, online);
    invitation.draw(table);
    // These stay while the relay answers a change of terms.
    const isAsking = table.mode === "random" && table.status === "entering";
    search.hidden = state !== "seeking" && !(isAsking && view.connection === "connected");
    say(standing, t(view.name ? "online.seekRated" : "online.seekGuest"));
    terms.element.hidden = !isHosting && search.hidden;
    terms.draw(table);
    join.hidden = table.mode === "random" || Boolean(table.invitation && table.room);
    if (idFault.hidden && id_refusal) bringIntoView(join);
    idFault.hidden = !id_refusal;
    say(idFault, id_refusal ? errorText(id_refusal) : "");
  }

  const element = h("div", { class: "stack" }, ...parts, accountLink());
  const offersTerms = () => !element.hidden && !terms.element.hidden;
  return { element, draw, showRoom: room.draw, offersTerms, chooseRules: terms.chooseRules };
}
