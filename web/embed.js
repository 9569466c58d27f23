// Defines the elements of docs/embedding.md. A classic script, since a module would need CORS headers.
(() => {
  if (customElements.get("crownhead-calculator")) return;
  const site = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src);

  /** A frame that is showing takes changes to these in its stride. */
  const LOOKS = ["lang", "theme", "board", "colours", "numbers", "sound"];
  const BOARD = ["rules", "size", "orientation", "mirrored", "light"];
  const FLAGS = ["mirrored", "light"];
  /** Their case does not matter, as with HTML's own keywords. */
  const KEYWORDS = [...LOOKS, ...BOARD, "level", "goal"];
  /** As in 11-15, c3:e5 or c3d4, or in the shorthand cd4 or c:e5. */
  const MOVE = /\d\s*[-–x×:]\s*[a-h]?\d|\b[a-h][1-8:x]?[a-h][1-8]\b/i;

  // A sheet made in script passes a host's content security policy; a <style> would not.
  const styles = new CSSStyleSheet();
  styles.replaceSync(`
    :host { display: block }
    :host([hidden]) { display: none }
    figure { margin: 0 }
    iframe { display: block; width: 100%; height: 460px; border: 0; border-radius: 12px }
    figcaption { margin-top: 0.4em; font-size: 0.9em; overflow-wrap: anywhere }
    figcaption:empty { display: none }`);

  /**
   * @param {string} page
   * @param {string[]} content the attributes that say what the frame shows
   * @param {Record<string, string>} [fixed] the address's other parameters
   */
  const framing = (page, content, fixed) =>
    class extends HTMLElement {
      static observedAttributes = [...LOOKS, ...BOARD, ...content, "caption"];

      #frame = document.createElement("iframe");
      #caption = document.createElement("figcaption");
      #ready = false;
      /** As the frame last heard them. */
      #told = { looks: "", shown: "" };
      /** @type {Map<string, object>} the latest of each kind of message, until the frame listens */
      #unsent = new Map();
      // A parser may add the text well after the element.
      #text = new MutationObserver(() => this.#update());

      constructor() {
        super();
        this.#frame.loading = "lazy";
        this.#frame.allow = "clipboard-write";
        this.#caption.part.add("caption");
        const figure = document.createElement("figure");
        figure.append(this.#frame, this.#caption);
        const shadow = this.attachShadow({ mode: "open" });
        shadow.adoptedStyleSheets = [styles];
        shadow.append(figure);
      }

      connectedCallback() {
        addEventListener("message", this.#hear);
        this.#text.observe(this, { childList: true, characterData: true, subtree: true });
        this.#update();
      }

      disconnectedCallback() {
        removeEventListener("message", this.#hear);
        this.#text.disconnect();
        this.#frame.removeAttribute("src");
      }

      attributeChangedCallback() {
        // Later, so that a new size and a new FEN arrive as one position.
        queueMicrotask(() => this.#update());
      }

      /** The address's parameters. @returns {Record<string, string>} */
      shown() {
        const { orientation, ...others } = this.#given([...BOARD, ...content]);
        return { ...fixed, ...others, ...(orientation && { side: orientation }) };
      }

      /** Shows something else. @param {Record<string, string>} _shown */
      replace(_shown) {
        this.#load();
      }

      /** @param {string} type @param {object} details */
      send(type, details) {
        this.#unsent.set(type, { type: `crownhead:${type}`, ...details });
        queueMicrotask(() => this.#flush());
      }

      /** @param {string[]} names */
      #given(names) {
        const value = (/** @type {string} */ name) => {
          if (FLAGS.includes(name) && this.hasAttribute(name)) return "1";
          const text = this.getAttribute(name) ?? "";
          return KEYWORDS.includes(name) ? text.toLowerCase() : text;
        };
        return Object.fromEntries(names.filter(value).map((name) => [name, value(name)]));
      }

      #update() {
        if (!this.isConnected) return;
        this.#caption.textContent = this.getAttribute("caption");
        this.#frame.title = this.#caption.textContent || "Crownhead";
        const [told, looks, shown] = [this.#told, this.#given(LOOKS), this.shown()];
        this.#told = { looks: JSON.stringify(looks), shown: JSON.stringify(shown) };
        if (!this.#frame.src) return this.#load();
        if (told.looks !== this.#told.looks) this.send("looks", looks);
        if (told.shown !== this.#told.shown) this.replace(shown);
      }

      #load() {
        const address = new URL(page, site);
        address.search = `embed&${new URLSearchParams(this.#given(LOOKS))}`;
        address.hash = `${new URLSearchParams(this.shown())}`;
        this.#ready = false;
        // Out of the page, a change of address adds nothing to the host's history.
        this.#frame.remove();
        this.#frame.src = address.href;
        this.#caption.before(this.#frame);
      }

      #flush() {
        if (!this.#ready) return;
        for (const type of ["looks", "position", "analyse"]) {
          const message = this.#unsent.get(type);
          if (message) this.#frame.contentWindow?.postMessage(message, site.origin);
        }
        this.#unsent.clear();
      }

      /** @param {MessageEvent} event */
      #hear = ({ source, origin, data }) => {
        if (source !== this.#frame.contentWindow || origin !== site.origin) return;
        const { type, ...detail } = data;
        if (type === "crownhead:height") {
          this.#frame.style.height = `${detail.height}px`;
          return;
        }
        if (type === "crownhead:ready") {
          this.#ready = true;
          this.#flush();
        }
        this.dispatchEvent(new CustomEvent(type.replace("crownhead:", ""), { detail }));
      };
    };

  class Calculator extends framing("analyse.html", ["fen"]) {
    get fen() {
      return this.getAttribute("fen") ?? "";
    }

    set fen(fen) {
      this.setAttribute("fen", fen);
    }

    get size() {
      return Number(this.getAttribute("size") ?? 8);
    }

    set size(size) {
      this.setAttribute("size", String(size));
    }

    get rules() {
      return this.getAttribute("rules") ?? "english";
    }

    set rules(rules) {
      this.setAttribute("rules", rules);
    }

    /** Starts the engine, as the visitor's first click would. */
    analyse() {
      this.send("analyse", {});
    }

    /** The engine goes on running. @param {Record<string, string>} shown */
    replace(shown) {
      this.send("position", shown);
    }
  }

  class Game extends framing("embed.html", ["game"], { show: "game" }) {
    shown() {
      const pdn = this.hasAttribute("game") ? "" : this.textContent?.trim();
      return { ...super.shown(), ...(pdn && { pdn }) };
    }
  }

  class Puzzle extends framing("embed.html", ["fen", "goal", "solution"], { show: "puzzle" }) {
    shown() {
      // Text without a move is for browsers that have yet to load this script.
      const pdn = this.hasAttribute("solution") ? "" : (this.textContent?.trim() ?? "");
      return { ...super.shown(), ...(MOVE.test(pdn) && { pdn }) };
    }
  }

  const elements = {
    calculator: Calculator,
    game: Game,
    puzzle: Puzzle,
    play: framing("embed.html", ["fen", "level"], { show: "play" }),
  };
  for (const [name, element] of Object.entries(elements)) {
    customElements.define(`crownhead-${name}`, element);
  }
})();
