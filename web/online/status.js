// The state of the connection, and what to do when the relay will not have it.
import { errorText, t } from "../shell/i18n.js";
import { bringIntoView } from "../ui/attention.js";
import { button } from "../ui/controls.js";
import { h, say } from "../ui/dom.js";

const LOOKS = {
  closed: "",
  connecting: "",
  connected: "good",
  reconnecting: "warn",
  refused: "bad",
};

async function updatePage() {
  await (await import("../offline.js")).applyUpdate();
}

/** @param {import("./screen.js").Send} send */
export function connectionStatus(send) {
  const [badge, cause] = [h("span"), h("span", { class: "grow small" })];
  const update = button("online.update", updatePage, { kind: "primary" });
  const retry = button("engine.retry", () => send("retry"), { kind: "primary" });
  const element = h(
    "div",
    { class: "row online-connection", role: "status" },
    badge,
    cause,
    update,
    retry,
  );

  /** @param {Pick<import("../views.js").OnlineView, "connection" | "refusal">} view */
  function draw({ connection, refusal }) {
    const isLost = element.dataset.connection === "connected" && connection !== "connected";
    if (isLost) bringIntoView(element);
    element.dataset.connection = connection;
    badge.className = `badge ${LOOKS[connection]}`;
    say(badge, t(`online.connection.${connection}`));
    const fallback = connection === "reconnecting" ? t("online.willResume") : "";
    say(cause, refusal ? errorText(refusal) : fallback);
    update.hidden = refusal?.code !== "old_page";
    retry.hidden = connection !== "refused" || !update.hidden;
  }

  draw({ connection: "connecting", refusal: null });
  return { element, draw };
}
