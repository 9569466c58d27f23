// The position's way in and out: FEN, links, a diagram, PDN, and on to a game.
import { ruleSet, rulesParams } from "../board/rules.js";
import { embedded } from "../shell/embedding.js";
import { errorText, t } from "../shell/i18n.js";
import { isBusy } from "../shell/python.js";
import { go } from "../shell/router.js";
import { href } from "../shell/routes.js";
import { bringIntoView } from "../ui/attention.js";
import { button, copy, iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { dismissLoadFault, notify } from "../ui/notices.js";

/** @typedef {Record<string, string>} Link */

/**
 * The parameters of one of our links, which may come with words around it or from another site.
 * @param {string} text
 * @returns {Link | undefined}
 */
function linkIn(text) {
  // A link in a tag or a comment is only part of a game.
  const hash = /^[^[{#]*#(\S*[\w-])/.exec(text)?.[1];
  const params = Object.fromEntries(new URLSearchParams(hash));
  return params.fen || params.game ? params : undefined;
}

/**
 * @param {object} calculator
 * @param {import("./screen.js").Send} calculator.ask
 * @param {import("./screen.js").Send} calculator.send
 * @param {() => Promise<Link>} calculator.link
 * @param {() => void} calculator.onload when a FEN has loaded and there is nothing to say of it
 */
export function positionCard({ ask, send, link, onload }) {
  let shown = { fen: "", rules: ruleSet() };
  /** @type {() => Promise<Link>} */
  const position = () => ask("position");

  const input = h("input", {
    class: "grow mono",
    label: embedded ? "analyse.fenOnly" : "analyse.fen",
    spellcheck: "false",
    autocomplete: "off",
    autocapitalize: "off",
  });
  const report = h("div", { role: "alert", hidden: true });

  /** @param {string} [fen] @param {import("../views.js").FenReport} [findings] */
  function tell(fen = "", findings = undefined) {
    const { fault, likelier = [] } = findings ?? {};
    input.ariaInvalid = `${Boolean(fault)}`;
    report.hidden = !fault && !likelier.length;
    if (report.hidden) return;
    const offers = likelier.map((rules) => {
      const key = rules.name === shown.rules.name ? "analyse.loadOn" : "analyse.loadUnder";
      const text = t(key, {
        name: t(`rules.${rules.name}.name`),
        board: t(`common.size${rules.size}`),
      });
      const onclick = () => load(fen, rules);
      return h("button", { type: "button", class: "button", onclick }, text);
    });
    report.className = `banner row ${fault ? "bad" : "warn"}`;
    report.replaceChildren(fault ? errorText(fault) : t("analyse.smallFen"), ...offers);
    bringIntoView(report);
  }

  /** @param {string} fen @param {import("../board/types.js").Rules} rules */
  async function load(fen, { name, size }) {
    dismissLoadFault();
    const linked = !embedded && linkIn(fen);
    if (linked) {
      input.value = shown.fen;
      tell();
      await go("analyse", linked);
      return;
    }
    const typed = input.value;
    /** @type {import("../views.js").FenReport | undefined} */
    const findings = await send("load", { fen, size, rules: name });
    // By now the user may be typing another.
    if (findings && !findings.fault && input.value === typed) input.value = shown.fen;
    if (findings && !findings.fault && !findings.likelier.length) onload();
    if (!findings?.is_game || embedded) return tell(fen, findings);
    tell();
    if (await (await import("../collection/files.js")).openPdn(fen)) input.value = shown.fen;
  }

  /** Where the browser will not tell what was copied, the user pastes it over the FEN. */
  async function paste() {
    const text = await navigator.clipboard?.readText?.().catch(() => "");
    if (text) {
      input.value = text;
      return load(text, shown.rules);
    }
    input.focus();
    input.select();
  }

  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    load(input.value, shown.rules);
  };
  const saveDiagram = async () => {
    const { colours } = document.documentElement.dataset;
    const picture = await ask("diagram", { colours });
    (await import("./share.js")).offerDiagram(picture);
  };
  const savePdn = async () => (await import("../collection/save.js")).showPdn(await send("pdn"));
  const openPdn = async () => (await import("../collection/files.js")).openDialog();
  const playOn = async () => {
    const start = await send("playable");
    if (start) go("play", { mode: "cpu", ...start });
  };
  /** @param {(link: Link) => unknown} use */
  const withLink = (use) => () =>
    link().then(use, (refusal) => notify(errorText(refusal), { kind: "error" }));
  // Safari allows a copy only during the click, so Python is asked only if the board lags it.
  const copyFen = async () => copy(isBusy("analyse") ? (await position()).fen : shown.fen);
  const copyLink = withLink((link) => copy(href("analyse", link)));
  const embed = withLink(async (link) => (await import("../embed/dialog.js")).offerEmbed(link));
  const review = withLink((link) => go("review", link));
  const find = async () => go("collection", await position());
  const elsewhere = h("a", { class: "button", target: "_blank", t: "analyse.openFull" });
  const uses = [
    button("analyse.playOn", playOn, { icon: "play" }),
    button("common.review", review, { icon: "chart" }),
    button("analyse.copyLink", copyLink, { icon: "link" }),
    button("analyse.diagram", saveDiagram, { icon: "download" }),
    button("collection.open", openPdn, { icon: "upload" }),
    button("collection.save", savePdn, { icon: "download" }),
    button("analyse.embed", embed, { icon: "code" }),
    button("collection.find", find, { icon: "search" }),
  ];
  const element = h(
    "section",
    { class: "card analyse-position" },
    h("h2", { t: "analyse.position" }),
    h(
      "form",
      { class: "move-entry", onsubmit },
      input,
      h("button", { class: "button", t: "analyse.load" }),
      iconButton("copy", "analyse.copyFen", copyFen),
    ),
    report,
    h("div", { class: "row analyse-uses" }, ...(embedded ? [elsewhere] : uses)),
  );

  /**
   * @param {typeof shown} next
   * @param {Link | null} game
   * @param {boolean} isImpossible while it is being set up, when there is nothing to pass on
   */
  function draw(next, game, isImpossible = false) {
    input.placeholder = embedded ? "FEN" : t("analyse.loadable");
    element.classList.toggle("impossible", isImpossible);
    elsewhere.href = href("analyse", game ?? { fen: next.fen, ...rulesParams(next.rules) });
    const focused = document.activeElement === input;
    const typing = focused && input.value !== shown.fen;
    if (next.fen !== shown.fen && !typing) {
      const allSelected = input.selectionStart === 0 && input.selectionEnd === input.value.length;
      input.value = next.fen;
      // Or what the user is about to paste would be joined to it.
      if (focused && allSelected) input.select();
      tell();
    }
    shown = next;
  }
  return { element, draw, paste };
}
