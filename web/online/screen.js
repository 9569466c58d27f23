// Online play: a table for games, and the account.
import { href } from "../shell/router.js";
import { relay } from "../site.js";
import { h } from "../ui/dom.js";
import { createAccount } from "./account.js";
import { connect, disconnect, session } from "./connection.js";
import { createTable } from "./table.js";

/**
 * @param {import("../shell/screens.js").Context} context
 * @returns {import("../shell/screens.js").Screen}
 */
export function mount({ root, send }) {
  if (!relay) {
    const back = h("a", { class: "button primary", href: href("play"), t: "screen.play" });
    const card = h("section", { class: "card" }, h("p", { t: "online.absent" }), back);
    root.append(h("div", { class: "page" }, card));
    return { draw() {} };
  }
  const [table, account] = [createTable(send), createAccount(send)];
  const closeBoth = () => {
    table.close();
    account.close();
  };
  return {
    open(params) {
      closeBoth();
      const part = params.mode === "account" ? account : table;
      root.replaceChildren(part.element);
      part.open(params);
      connect();
    },
    draw(view) {
      table.draw(view);
      account.draw();
    },
    close() {
      closeBoth();
      if (session.name === null) disconnect();
    },
    mayLeave: table.mayLeave,
  };
}
