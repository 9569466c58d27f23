// The position's way in and out: FEN, links, a diagram, PDN, and on to a game.
import { embedded } from "../shell/embedding.js";
import { errorText } from "../shell/i18n.js";
import { go } from "../shell/router.js";
import { href, siteRoot } from "../shell/routes.js";
import { setting } from "../shell/settings.js";
import { button, copy, download, iconButton } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

/** @typedef {Record<string, string>} Link */

/** @param {Link} link */
function offerEmbed({ fen, size }) {
  const snippet = `<script src="${siteRoot}embed.js" async></script>
<crownhead-calculator fen="${fen}" size="${size}"></crownhead-calculator>`;
  const box = h(
    "textarea",
    { class: "mono", rows: 6, readonly: true, label: "analyse.embed" },
    snippet,
  );
  const done = () => copy(snippet).then(() => shown.close());
  const shown = dialog(
    "analyse.embed",
    h("p", { class: "muted", t: "analyse.embedHelp" }),
    box,
    button("common.copy", done, { icon: "copy", kind: "primary" }),
  );
}

/**
 * @param {object} calculator
 * @param {import("./types.js").Send} calculator.ask
 * @param {() => Promise<Link>} calculator.link
 * @param {() => string} calculator.bottom the side at the bottom of the board
 */
export function positionCard({ ask, link, bottom }) {
  let shown = { fen: "", size: 8 };

  const input = h("input", {
    class: "grow mono",
    label: "analyse.fen",
    placeholder: "FEN",
    spellcheck: "false",
    autocomplete: "off",
  });
  const fault = h("div", { class: "banner bad row", role: "alert", hidden: true });

  /** @param {{code: string, values?: Record<string, unknown>}} [error] */
  function complain(error) {
    fault.hidden = !error;
    input.ariaInvalid = `${Boolean(error)}`;
    fault.replaceChildren(error ? errorText(error) : "");
    if (error?.code === "square_needs_10") fault.append(button("analyse.loadOn10", () => load(10)));
  }

  /** @param {number} size */
  async function load(size) {
    const fen = input.value;
    try {
      await ask("load", { fen, size });
      // By now the user may be typing another.
      if (input.value === fen) input.value = shown.fen;
      complain();
    } catch (refusal) {
      complain(/** @type {import("../shell/python.js").Refusal} */ (refusal));
    }
  }

  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    load(shown.size);
  };
  const saveDiagram = async () => {
    const picture = await ask("diagram", { bottom: bottom(), colours: setting("colours") });
    download("crownhead.svg", picture, "image/svg+xml");
  };
  const playOn = async () => {
    const { fen, size } = await link();
    go("play", { mode: "cpu", fen, size });
  };
  const elsewhere = h("a", { class: "button", target: "_blank", t: "analyse.openFull" });
  const element = h(
    "section",
    { class: "card" },
    h("h2", { t: "analyse.position" }),
    h(
      "form",
      { class: "move-entry", onsubmit },
      input,
      h("button", { class: "button", t: "analyse.load" }),
      iconButton("copy", "analyse.copyFen", async () => copy((await link()).fen)),
    ),
    fault,
    h(
      "div",
      { class: "row fill" },
      button("analyse.copyLink", async () => copy(href("analyse", await link())), { icon: "link" }),
      !embedded && button("analyse.embed", async () => offerEmbed(await link()), { icon: "code" }),
      button("analyse.diagram", saveDiagram, { icon: "download" }),
      embedded ? elsewhere : button("analyse.playOn", playOn, { icon: "play", kind: "primary" }),
    ),
  );
  if (!embedded) {
    import("../collection/tools.js").then(({ pdnTools }) => element.append(pdnTools(link)));
  }

  /**
   * @param {{fen: string, size: number}} position
   * @param {Link} address
   */
  function draw(position, address) {
    elsewhere.href = href("analyse", address);
    const typing = document.activeElement === input && input.value !== shown.fen;
    if (position.fen !== shown.fen && !typing) {
      input.value = position.fen;
      complain();
    }
    shown = position;
  }
  return { element, draw };
}
