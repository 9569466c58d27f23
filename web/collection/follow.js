// Goes where Python leads: to a collection, or to the legal part of a game.
import { errorText, t } from "../shell/i18n.js";
import { go } from "../shell/router.js";
import { notifyLoadFault } from "../ui/notices.js";

/** @param {import("../views.js").GameFaultView} fault */
export function faultText(fault) {
  const cause = errorText(fault);
  const values = { ...fault, cause: fault.doubts_rules ? t("collection.doubt", { cause }) : cause };
  if (fault.variation !== null) return t("collection.faultInVariation", values);
  return t(fault.move ? "collection.faultAtMove" : "collection.fault", values);
}

/**
 * @param {import("../views.js").OpenedView | null | undefined} opened
 * @param {{text: string, run(): unknown}} [action] offered with its fault
 * @returns {boolean} whether it led anywhere
 */
export function follow(opened, action) {
  if (opened?.fault) notifyLoadFault(faultText(opened.fault), action);
  if (opened?.params) go(opened.screen, opened.params);
  return Boolean(opened?.params);
}
