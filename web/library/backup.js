// The backup, and the offer to install where the browser may still clear our storage.
import { language, t } from "../shell/i18n.js";
import { askToPersist, installation } from "../shell/keeping.js";
import { allPreferences, setPreference } from "../shell/preferences.js";
import { button, filePicker } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { h, say } from "../ui/dom.js";
import { notify } from "../ui/notices.js";

function install() {
  const { prompt } = installation;
  installation.prompt = undefined;
  if (prompt) prompt();
  else dialog("library.backup.install", h("p", { t: "library.backup.installHelp" }));
}

/** @param {import("../views.js").Restored} restored */
function report({ added }) {
  const parts = Object.entries(added).map(([part, count]) =>
    t(`library.backup.${part}`, { count }),
  );
  if (!parts.length) return t("library.backup.nothingNew");
  return t("library.backup.restored", { parts: new Intl.ListFormat(language()).format(parts) });
}

/**
 * @param {import("../shell/screens.js").Context["send"]} send
 * @param {HTMLElement} root takes a dropped backup
 */
export function backupBar(send, root) {
  const busy = h("progress", { label: "library.working", hidden: true });
  const backUp = () => send("back_up", { settings: allPreferences() });
  let dismissReport = () => {};
  /** @param {File} file */
  async function restore(file) {
    dismissReport();
    busy.hidden = false;
    /** @type {import("../views.js").Restored | undefined} */
    const restored = await send("restore_backup", {}, file);
    busy.hidden = true;
    if (!restored) return;
    // What has been chosen on this device stands.
    for (const [name, value] of Object.entries({ ...restored.settings, ...allPreferences() })) {
      setPreference(name, value);
    }
    dismissReport = notify(report(restored));
  }
  const picker = filePicker(restore);
  root.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file?.name.endsWith(".crownhead")) return; // Any other is taken for PDN.
    event.preventDefault();
    event.stopPropagation();
    restore(file);
  });
  let isAtRisk = false;

  function showBackup() {
    /** @type {(key: string, picture: string, action: () => unknown, kind?: "primary") => HTMLElement} */
    const choice = (key, picture, action, kind) => {
      const choose = () => {
        box.close();
        action();
      };
      return button(`library.backup.${key}`, choose, { icon: picture, kind });
    };
    const box = dialog(
      "library.backup.title",
      h("p", { t: "library.backup.help" }),
      choice("save", "download", backUp, "primary"),
      choice("restore", "upload", () => picker.click()),
      isAtRisk && h("p", { class: "banner warn", t: "library.backup.risk" }),
      isAtRisk && choice("install", "plus", install),
    );
  }

  const standing = h("span", { class: "grow small" });
  const opener = button("library.backup.title", showBackup, { icon: "download" });
  const bar = h("div", { class: "row library-backup" }, standing, opener);

  /** @param {boolean} hasWork */
  async function draw(hasWork) {
    if (hasWork) {
      askToPersist();
      const isInstalled = matchMedia("(display-mode: standalone)").matches;
      isAtRisk = !(isInstalled || (await navigator.storage?.persisted?.().catch(() => false)));
    }
    bar.classList.toggle("at-risk", isAtRisk);
    say(standing, t(isAtRisk ? "library.backup.atRisk" : "library.backup.here"));
  }

  return { element: h("div", {}, bar, busy, picker), draw };
}
