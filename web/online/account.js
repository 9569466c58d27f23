// Signing in, and a signed-in player's name, record, friends and data.
import { errorText, t } from "../shell/i18n.js";
import { go, href, keepInAddress } from "../shell/router.js";
import { button, download } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { h, refill } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { on, relayAddress, session, tell } from "./connection.js";
import { textForm } from "./lobby.js";
import { card, historyCard, leaderboardCard, statisticsCard } from "./records.js";
import { connectionStatus } from "./status.js";

function signIn() {
  const address = relayAddress("sign-in");
  address.search = `${new URLSearchParams({ page: href("play"), key: session.key })}`;
  location.assign(address);
}

async function deleteAccount() {
  if (await confirmed("account.deleteQuestion", "account.delete")) tell("delete_account");
}

/** @param {import("./types.js").Friend} friend */
function friendRow({ name, status, online }) {
  const state = status === "friend" ? (online ? "online" : "offline") : status;
  return h(
    "li",
    { class: "row" },
    h("bdi", { class: "grow" }, name),
    h("span", { class: online ? "badge good" : "badge", t: `account.friend.${state}` }),
    online && button("online.invite", () => go("online", { invite: name })),
    status === "received" && button("online.accept", () => tell("befriend", { name })),
    button("account.remove", () => tell("unfriend", { name }), { kind: "quiet" }),
  );
}

/** @param {import("../shell/screens.js").Context["send"]} send */
export function createAccount(send) {
  let shown = false;
  /** What the relay sent the browser back with. @type {string | undefined} */
  let code;
  /** The name that the cards were last loaded for. @type {string | null} */
  let loadedFor = null;

  const enter = h("button", { class: "button primary", onclick: signIn });
  const pitch = h("p");
  const guest = card("play.account", pitch, enter);
  const rename = textForm("account.name", "account.save", (name) => tell("rename", { name }));
  const profile = card(
    "play.account",
    rename.element,
    h("p", { class: "muted small", t: "account.nameHelp" }),
    h(
      "div",
      { class: "row" },
      button("account.signOut", () => tell("sign_out")),
      button("account.export", () => tell("export"), { icon: "download" }),
      button("account.delete", deleteAccount, { kind: "danger" }),
    ),
  );
  const friends = h("ul", { class: "stack online-list" });
  const befriend = textForm("account.friendName", "account.add", (name) => {
    tell("befriend", { name });
    befriend.input.value = "";
  });
  const records = [statisticsCard(), leaderboardCard(), historyCard(send)];
  const member = h(
    "div",
    { class: "online-cards" },
    profile,
    card("account.friends", friends, befriend.element),
    ...records.map((record) => record.element),
  );
  const ways = ["room", "random"].map((mode) =>
    h("a", { class: "button", href: href("online", { mode }), t: `play.${mode}` }),
  );
  const head = h("div", { class: "row spread" }, h("div", { class: "row" }, ...ways));
  head.append(connectionStatus());

  function draw() {
    if (!shown) return;
    const { state, provider, name } = session;
    guest.hidden = name !== null || state !== "connected";
    pitch.textContent = t(provider ? "account.pitch" : "error.no_accounts");
    enter.hidden = !provider;
    enter.textContent = t("account.signIn", { provider });
    member.hidden = name === null;
    friends.hidden = session.friends.length === 0;
    refill(friends, session.friends, () => session.friends.map(friendRow));
    for (const record of records) record.draw();
    if (state !== "connected") return;
    if (code) tell("sign_in", { code });
    if (name !== null && name !== loadedFor) {
      if (loadedFor) notify(t("account.renamed", { name }));
      rename.input.value = name;
      for (const record of records) record.load();
    }
    [code, loadedFor] = [undefined, name];
  }

  on("state", draw);
  on("refused", (error) => shown && notify(errorText(error), { kind: "error" }));
  on("export", ({ account }) => {
    download("crownhead-account.json", JSON.stringify(account, null, 1), "application/json");
  });

  return {
    element: h("div", { class: "page" }, head, guest, member),
    /** @param {Record<string, string>} params */
    open(params) {
      [shown, code, loadedFor] = [true, params.code, null];
      keepInAddress({ mode: "account" });
      draw();
    },
    close() {
      shown = false;
    },
    draw,
  };
}
