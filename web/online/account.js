// Signing in, and a signed-in player's name, record, friends and data.

import { rulesParams } from "../board/rules.js";
import { t } from "../shell/i18n.js";
import { go } from "../shell/router.js";
import { href } from "../shell/routes.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { h, refill, say } from "../ui/dom.js";
import { preferredRules } from "../ui/rules.js";
import { textForm } from "./lobby.js";
import { relayAddress } from "./memory.js";
import { card, recordCards } from "./records.js";
import { connectionStatus } from "./status.js";

/** @param {string} key */
function signIn(key) {
  const address = relayAddress("sign-in");
  address.search = `${new URLSearchParams({ page: href("play"), key })}`;
  location.assign(address);
}

/** A table under the rules last chosen. @param {Record<string, string>} params */
const tableParams = (params) => ({ ...params, ...rulesParams(preferredRules()) });

/** @param {import("./screen.js").Send} send */
export function createAccount(send) {
  /** @type {import("../views.js").OnlineView | undefined} */
  let shown;
  /** @type {(kind: string, name?: string) => unknown} */
  const request = (kind, name) => send("request", { kind, fields: { name } });

  const enter = h("button", { onclick: () => shown && signIn(shown.key) });
  const pitch = h("p");
  const guest = card("play.account", pitch, enter);
  const rename = textForm("account.name", "account.save", (name) => request("rename", name));
  const erase = async () =>
    (await confirmed("account.deleteQuestion", "account.delete")) && request("delete_account");
  // The seat goes with the account.
  const signOut = async () =>
    (!shown?.games.length || (await confirmed("account.signOutQuestion", "account.signOut"))) &&
    request("sign_out");
  const profile = card(
    "play.account",
    rename.element,
    h("p", { class: "muted small", t: "account.nameHelp" }),
    h(
      "div",
      { class: "row" },
      button("account.signOut", signOut),
      button("account.export", () => request("export"), { icon: "download" }),
      button("account.delete", erase, { kind: "danger" }),
    ),
  );
  const friends = h("ul", { class: "stack online-list" });
  const befriend = textForm("account.friendName", "account.add", (name) => {
    request("befriend", name);
    befriend.input.value = "";
  });
  rename.input.maxLength = befriend.input.maxLength = 100;
  const records = recordCards(send);
  const friendsCard = card("account.friends", friends, befriend.element);
  const member = h("div", { class: "online-cards" }, profile, friendsCard, ...records.elements);
  const ways = h("div", { class: "row" });
  const status = connectionStatus(send);
  const head = h("div", { class: "row spread" }, ways, status.element);
  const waiting = h("span", { class: "grow" });
  const cancel = button("common.cancel", () => send("cancel_postponed"));
  const postponed = h("div", { class: "banner warn row online-postponed" }, waiting, cancel);
  guest.hidden = member.hidden = postponed.hidden = true;

  /** @param {import("../views.js").FriendView} friend */
  function friendRow({ name, state }) {
    const remove = button("account.remove", () => request("unfriend", name), { kind: "quiet" });
    remove.disabled = state === "removed";
    return h(
      "li",
      { class: "row" },
      h("bdi", { class: "grow" }, name),
      h("span", {
        class: state === "online" ? "badge good" : "badge",
        t: `account.friend.${state}`,
      }),
      state === "online" &&
        button("online.invite", () => go("online", tableParams({ invite: name }))),
      state === "received" && button("online.accept", () => request("befriend", name)),
      remove,
    );
  }

  /** @param {import("../views.js").OnlineView} view */
  function draw(view) {
    const { provider, name } = view;
    if (name !== shown?.name) rename.input.value = name ?? "";
    shown = view;
    if (!view.account) return;
    refill(ways, preferredRules(), () =>
      ["room", "random"].map((mode) =>
        h("a", { class: "button", href: href("online", tableParams({ mode })), t: `play.${mode}` }),
      ),
    );
    status.draw(view);
    const requests = view.postponed.map((kind) => t(`account.request.${kind}`));
    postponed.hidden = requests.length === 0;
    say(waiting, t("account.postponed", { requests }));
    guest.hidden = name !== null || view.connection !== "connected";
    say(pitch, t(provider ? "account.pitch" : "error.no_accounts"));
    enter.hidden = !provider;
    enter.className = provider === "Google" ? "online-google" : "button primary";
    say(enter, t("account.signIn", { provider }));
    member.hidden = name === null;
    friends.hidden = view.friends.length === 0;
    refill(friends, view.friends, () => view.friends.map(friendRow));
    records.draw(view.account, name);
  }

  return { element: h("div", { class: "page" }, head, guest, member, postponed), draw };
}
