// The list of endings, each with a small diagram.

import { thumbnail } from "../playout/thumbnail.js";
import { t } from "../shell/i18n.js";
import { href } from "../shell/routes.js";
import { h } from "../ui/dom.js";

/** @typedef {import("../views.js").EndingView} Ending */

/** @param {Ending} ending */
export const title = (ending) => t(`practice.names.${ending.name}`);

/** @param {Ending[]} endings */
export function endingGroups(endings) {
  return [...new Set(endings.map(({ group }) => group))].map((group) =>
    h(
      "section",
      { class: "card" },
      h("h2", { t: `practice.groups.${group}` }),
      h(
        "div",
        { class: "practice-endings" },
        ...endings.filter((e) => e.group === group).map(link),
      ),
    ),
  );
}

/** @param {Ending} ending */
function link(ending) {
  return h(
    "a",
    { class: "choice", href: href("practice", { ending: ending.name }) },
    thumbnail(ending),
    h("strong", {}, title(ending)),
    h("span", {}, t(`playout.goal.${ending.goal}`, { side: ending.you })),
    ending.solved && h("small", { class: "badge good", t: "playout.badge" }),
  );
}
