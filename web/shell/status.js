// Says how far the engine has loaded, why it could not, and when the site works offline.
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { notify } from "../ui/notices.js";
import { reloadIfReplaced } from "./deploys.js";
import { embedded } from "./embedding.js";
import { onReword, t } from "./i18n.js";
import { python, startPython } from "./python.js";

const retry = async () => (await reloadIfReplaced()) || startPython();

export function engineStatus() {
  const summary = h("span", { class: "engine-summary" });
  const bar = h("progress", { class: "engine-progress", label: "engine.progress", hidden: true });
  const cause = h("span", { class: "grow" });
  const failure = h(
    "div",
    { class: "banner bad row engine-failure", role: "alert", hidden: true },
    cause,
    button("engine.retry", retry, { icon: "refresh", kind: "primary" }),
  );
  let offline = false;
  let keeping = embedded;

  const showOffline = () =>
    summary.replaceChildren(...(offline ? [icon("check"), h("span", { t: "offline.ready" })] : []));

  async function keep() {
    keeping = true;
    import("./garbage.js").then(({ collectInPage }) => collectInPage(python));
    const { keepOffline, applyUpdate } = await import("../offline.js");
    keepOffline((state) => {
      if (state !== "update") offline = state === "ready";
      showOffline();
      const action = { text: t("offline.reload"), run: applyUpdate };
      if (state === "update") notify(t("offline.update"), { action, sticky: true });
    });
  }

  python.addEventListener("view", async (event) => {
    const rules = /** @type {CustomEvent} */ (event).detail.view.board?.rules;
    if (rules && !embedded) (await import("../offline.js")).keepRules(rules.name);
  });
  /** @type {import("./python.js").Status | undefined} */
  let status;
  python.addEventListener("status", (event) => {
    status = /** @type {CustomEvent} */ (event).detail;
    draw();
  });
  onReword(draw);

  function draw() {
    if (!status) return;
    document.documentElement.dataset.engine = status.state;
    bar.hidden = status.state !== "loading";
    failure.hidden = status.state !== "failed";
    showOffline();
    if (status.state === "loading") {
      bar.value = status.fraction;
      summary.textContent = t("engine.loading", { percent: Math.floor(status.fraction * 100) });
    } else if (status.state === "failed") {
      cause.textContent = t("engine.failed", { cause: status.cause });
    } else if (!keeping) keep();
  }
  return { summary, details: h("div", {}, bar, failure) };
}
