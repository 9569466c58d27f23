// Online play: a table for games, and the account.
import { href } from "../shell/routes.js";
import { relay } from "../site.js";
import { h } from "../ui/dom.js";
import { createAccount } from "./account.js";
import { createTable } from "./table.js";

/** @typedef {import("../shell/screens.js").Context["send"]} Send */

/**
 * @param {import("../shell/screens.js").Context} context
 * @returns {Promise<import("../shell/screens.js").Screen>}
 */
export async function mount({ root, send }) {
  if (!relay) {
    const back = h("a", { class: "button primary", href: href("play"), t: "screen.play" });
    const card = h("section", { class: "card" }, h("p", { t: "online.absent" }), back);
    root.append(h("div", { class: "page" }, card));
    return { draw() {} };
  }
  await import("./services.js");
  const [table, account] = [createTable(send), createAccount(send)];
  root.append(table.element, account.element);
  return {
    open(params) {
      table.element.hidden = params.mode === "account";
      account.element.hidden = params.mode !== "account";
      scrollTo(0, 0);
      return table.open(params);
    },
    /** @param {import("../views.js").OnlineView} view */
    draw(view) {
      table.draw(view);
      account.draw(view);
    },
    reword: table.preview,
    close: () => send("close"),
    mayLeave: table.mayLeave,
  };
}
