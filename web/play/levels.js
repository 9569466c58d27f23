import { t } from "../shell/i18n.js";

export const LEVELS = ["novice", "beginner", "intermediate", "advanced", "master"];
export const RIVALS = ["matched", ...LEVELS];

/** @param {string} level */
export function levelName(level) {
  return t(`level.${level}.name`);
}

/** As the subject of a sentence, where "Matched" would read as a verb. @param {string} level */
export const rivalName = (level) => (level === "matched" ? t("play.cpu") : levelName(level));

/** The computer's first move begins a game too. @param {Partial<import("../views.js").PlayView>} view */
export const turnText = ({ underway, moves }) =>
  t(underway || moves?.length ? "game.yourMove" : "play.begin");

/** Words the names that a local game's PDN tags give its players. @param {string} tag */
export function playerName(tag) {
  const level = tag.match(/^Crownhead \((\w+)\)$/)?.[1].toLowerCase() ?? "";
  if (RIVALS.includes(level)) return t("game.computer", { name: levelName(level) });
  return tag === "Player" ? t("game.player") : tag;
}

/** What the player's seat shows. @param {Partial<import("../views.js").PlayView>} view */
export function ratingText({ rating, uncounted }) {
  if (!rating) return "";
  if (uncounted) return t("play.unrated");
  const key = rating.change === null ? "play.rating" : "game.newRating";
  return t(key, { rating: rating.points, change: rating.change });
}
