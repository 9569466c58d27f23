import { t } from "../shell/i18n.js";

export const LEVELS = ["novice", "beginner", "intermediate", "advanced", "master"];

/** @param {string} level */
export function levelName(level) {
  return t(`level.${level}.name`);
}
