// The state of the connection, and what to do when the relay will not have it.
import { errorText, onReword, t } from "../shell/i18n.js";
import { button } from "../ui/controls.js";
import { h, say } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { on, session } from "./connection.js";

const LOOKS = { connecting: "", connected: "good", reconnecting: "warn", refused: "bad" };

async function updatePage() {
  const { applyUpdate } = await import("../offline.js");
  if (!(await applyUpdate())) notify(t("offline.otherTabs"));
}

export function connectionStatus() {
  const [badge, cause] = [h("span"), h("span", { class: "grow small" })];
  const update = button("online.update", updatePage, { kind: "primary" });
  const element = h("div", { class: "row", role: "status" }, badge, cause, update);

  function draw() {
    const { state, refusal } = session;
    element.dataset.connection = state;
    badge.className = `badge ${LOOKS[state]}`;
    say(badge, t(`online.connection.${state}`));
    const fallback = state === "reconnecting" ? t("online.willResume") : "";
    say(cause, refusal ? errorText(refusal) : fallback);
    update.hidden = refusal?.code !== "old_page";
  }

  on("state", draw);
  onReword(draw);
  draw();
  return element;
}
