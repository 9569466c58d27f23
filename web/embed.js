// Defines <crownhead-calculator>. A classic script, since a module would need CORS headers.
(() => {
  const TAG = "crownhead-calculator";
  if (customElements.get(TAG)) return;
  const { src } = /** @type {HTMLScriptElement} */ (document.currentScript);
  const calculator = new URL("analyse.html", src);

  // A sheet made in script passes a host's content security policy; a <style> would not.
  const styles = new CSSStyleSheet();
  styles.replaceSync(`
    :host { display: block }
    :host([hidden]) { display: none }
    iframe { display: block; width: 100%; height: 560px; border: 0 }`);

  class Calculator extends HTMLElement {
    static observedAttributes = ["fen", "size", "lang", "theme"];

    #frame = document.createElement("iframe");
    #ready = false;
    /** @type {Map<string, object>} the latest of each kind of message, until the frame listens */
    #unsent = new Map();

    constructor() {
      super();
      this.#frame.title = "Crownhead";
      this.#frame.loading = "lazy";
      this.#frame.allow = "clipboard-write";
      const shadow = this.attachShadow({ mode: "open" });
      shadow.adoptedStyleSheets = [styles];
      shadow.append(this.#frame);
    }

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

    /** Starts the engine, as the visitor's first click would. */
    analyse() {
      this.#send("analyse", {});
    }

    connectedCallback() {
      addEventListener("message", this.#hear);
      this.#load();
    }

    disconnectedCallback() {
      removeEventListener("message", this.#hear);
      this.#frame.removeAttribute("src");
    }

    /** @param {string} name */
    attributeChangedCallback(name) {
      if (!this.#frame.src) return;
      if (name === "lang" || name === "theme") this.#load();
      else this.#send("position", { fen: this.fen, size: this.size });
    }

    #load() {
      const address = new URL(calculator);
      address.search = `embed&${this.#parameters("lang", "theme")}`;
      address.hash = this.#parameters("fen", "size");
      if (address.href === this.#frame.src) return;
      this.#ready = false;
      this.#frame.src = address.href;
    }

    /** @param {string[]} names */
    #parameters(...names) {
      const given = names.filter((name) => this.getAttribute(name));
      return `${new URLSearchParams(given.map((name) => [name, `${this.getAttribute(name)}`]))}`;
    }

    /** @param {string} type @param {object} details */
    #send(type, details) {
      this.#unsent.set(type, { type: `crownhead:${type}`, ...details });
      // Later, so that a new size and a new FEN arrive as one position.
      queueMicrotask(() => this.#flush());
    }

    #flush() {
      if (!this.#ready) return;
      for (const type of ["position", "analyse"]) {
        const message = this.#unsent.get(type);
        if (message) this.#frame.contentWindow?.postMessage(message, calculator.origin);
      }
      this.#unsent.clear();
    }

    /** @param {MessageEvent} event */
    #hear = ({ source, origin, data }) => {
      if (source !== this.#frame.contentWindow || origin !== calculator.origin) return;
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
  }

  customElements.define(TAG, Calculator);
})();
