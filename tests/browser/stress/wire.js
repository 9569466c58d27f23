// Overhears the page and its worker, and reports to tab.py. Runs before the page's own scripts.
window.wire = {
  /** For referee.py: each new worker, and each view with the request that it follows. */
  heard: [],
  /** A frame's faults are its page's. */
  faults: parent.wire?.faults ?? [],
  /** The clicker's actions: where each was done, and what it was. */
  done: [],
  trail: [],
  /** By screen, the last view from the living worker. */
  views: {},
  unanswered: new Map(),
  onmessage() {},
  /** Ends the worker after its next answer, when others may be on their way. */
  isDoomed: false,
  isActing: false,

  follow(acting) {
    wire.isActing = true;
    acting.catch(console.error).finally(() => Object.assign(wire, { isActing: false }));
  },

  /** Hands over the news in a second, or sooner if the online opponent is needed. */
  async report() {
    const table = () => wire.views.online?.table;
    for (let naps = 0; wire.isActing && naps < (table() ? 2 : 20); naps++) await wire.nap();
    return JSON.stringify({ ...wire.takeNews(), isActing: wire.isActing, table: table() });
  },

  takeNews: () =>
    Object.fromEntries(
      ["heard", "faults", "done", "trail"].map((key) => [key, wire[key].splice(0)]),
    ),

  /** Leaves the last of the news to the page that a reload brings. */
  bequeath() {
    addEventListener("pagehide", () => (sessionStorage.news = JSON.stringify(wire.takeNews())));
  },

  /** With room for several steps that have yet to take effect. */
  mayGoBack: () => history.state > 3,

  nap: () => new Promise((resume) => setTimeout(resume, 50)),
};
Object.assign(wire, JSON.parse(sessionStorage.news ?? "{}"));
delete sessionStorage.news;

// WebDriver does not show the console.
const logError = console.error;
console.error = (...parts) => {
  if (!document.defaultView) return; // A frame that was removed as it loaded.
  wire.faults.push(parts.map((part) => `${part} ${part?.stack ?? ""}`).join(" "));
  logError(...parts);
};
addEventListener("error", (event) => console.error(event.error ?? event.message));
addEventListener("unhandledrejection", (event) => console.error(event.reason));
addEventListener("securitypolicyviolation", (event) => console.error("CSP", event.blockedURI));

// Each entry of the history is numbered, so that the clicker never goes back out of the site.
const { pushState, replaceState } = History.prototype;
history.pushState = (_, ...rest) => pushState.call(history, (history.state ?? 0) + 1, ...rest);
history.replaceState = (_, ...rest) => replaceState.call(history, history.state, ...rest);

// Painting and sound would take much of the time, and nobody is there. Layout still runs.
document.documentElement.style.opacity = 0;
Object.defineProperty(navigator, "userActivation", { value: { hasBeenActive: false } });

// The engine takes two threads by default, and one or three by choice, on any machine.
Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 });

window.Worker = class extends Worker {
  requests = new Map();

  constructor(script, options) {
    super(script, options);
    if (options.name === "kernel") return;
    wire.heard.push({ type: "worker" });
    wire.unanswered.clear();
    wire.views = {};
    this.addEventListener("error", (event) => console.error("worker:", event.message));
    const drawn = () =>
      [...document.querySelectorAll("[data-piece]")].map((s) => s.ariaLabel).join();
    let beforeLateView;
    this.addEventListener("message", ({ data }) => {
      if (typeof data !== "string") return; // It asks for a thread.
      const message = JSON.parse(data);
      this.hear(message);
      beforeLateView = this.isLate(message) ? drawn() : undefined;
    });
    // Added after the page's own listener, this sees what the page made of the message.
    queueMicrotask(() =>
      this.addEventListener("message", ({ data }) => {
        if (typeof data !== "string") return;
        if (beforeLateView !== undefined && beforeLateView !== drawn()) {
          wire.faults.push("a late view was drawn over the player's next action");
        }
        if (wire.isDoomed && JSON.parse(data).type === "answer") {
          this.terminate();
          Object.assign(wire, { isDoomed: false, views: {} });
        }
        wire.onmessage();
      }),
    );
  }

  postMessage(message, transfer) {
    if (!message.text) return super.postMessage(message, transfer);
    const { saved, ...request } = JSON.parse(message.text);
    this.requests.set(request.id, request);
    this.requests.delete(request.id - 1000); // Or the tab's memory would grow by them.
    wire.unanswered.set(request.id, request);
    super.postMessage(message);
  }

  isLate({ type, screen, seen }) {
    const isNewer = (request) => request.screen === screen && request.id > seen;
    return type === "view" && [...wire.unanswered.values()].some(isNewer);
  }

  hear(message) {
    const { type, id, screen, seen, view, error } = message;
    const request = this.requests.get(id ?? seen);
    if (type === "answer") wire.unanswered.delete(id);
    if (type === "view") {
      wire.views[screen] = view;
      // As text, it leaves the browser several times faster.
      wire.heard.push({ type, screen, request, view: JSON.stringify(view) });
    }
    // A rule set that is first chosen offline has no data yet, and the page says so.
    const isWarning = !navigator.onLine && /^(network|data)_missing$/.test(error?.code);
    const isFault = ["trouble", "failed", "unreadable"].includes(type) && !isWarning;
    if (isFault || error?.code === "unexpected")
      wire.faults.push(JSON.stringify({ message, request }));
  }
};
