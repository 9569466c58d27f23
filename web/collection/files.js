// Opens PDN that is pasted, picked or dropped.
import { t } from "../shell/i18n.js";
import { connect } from "../shell/python.js";
import { routeOf } from "../shell/routes.js";
import { button, field, filePicker } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { dismissLoadFault, notify } from "../ui/notices.js";
import { follow } from "./follow.js";
import { askForRules } from "./question.js";

/**
 * @param {File | string} source
 * @param {string} [rules] for a lone game whose tags name none
 * @returns {Promise<boolean>} whether something was opened
 */
export async function openPdn(source, rules) {
  const { send } = connect("collection");
  // What is brought to the library belongs in it, even a lone game.
  const keep = routeOf(location.href)?.name === "library";
  /** @type {import("../views.js").OpenedView | undefined} */
  const opened = await (source instanceof File
    ? send("load", { name: source.name, keep, rules }, source)
    : send("load", { name: t("collection.pasted"), text: source, keep, rules }));
  if (opened?.params?.study) notify(t("collection.keptAsStudy"));
  const fault = opened?.fault;
  if (!fault?.candidates.length) return follow(opened);
  const reopen = async () => {
    const chosen = await askForRules(fault);
    return Boolean(chosen) && openPdn(source, chosen);
  };
  return opened?.params
    ? follow(opened, { text: t("collection.otherRules"), run: reopen })
    : reopen();
}

/** The ways to open PDN. @param {() => void} [onopened] */
export function opener(onopened) {
  const progress = h("progress", { label: "collection.reading", hidden: true });
  /** @param {File | string} source */
  const take = async (source) => {
    dismissLoadFault();
    progress.hidden = false;
    if (await openPdn(source)) onopened?.();
    progress.hidden = true;
  };
  const picker = filePicker(take);
  const box = h("textarea", { class: "mono", rows: 5, placeholder: "1. 11-15 23-19 2. 8-11" });
  box.spellcheck = false;
  const pick = button("collection.pick", () => picker.click(), { icon: "upload", kind: "primary" });
  const openText = button("collection.openPasted", () => take(box.value));
  box.oninput = () => {
    pick.classList.toggle("primary", !box.value);
    openText.classList.toggle("primary", Boolean(box.value));
  };
  return h(
    "div",
    { class: "stack" },
    pick,
    picker,
    h("p", { class: "muted small", t: "collection.drop" }),
    field("collection.paste", box),
    openText,
    progress,
  );
}

export function openDialog(title = "collection.open") {
  const box = dialog(
    title,
    opener(() => box.close()),
  );
}

/** @param {File[]} files */
export async function openDropped(files) {
  dismissLoadFault();
  const opened = await Promise.all(files.map((file) => openPdn(file)));
  if (opened.includes(true)) document.querySelector("dialog")?.close();
}
