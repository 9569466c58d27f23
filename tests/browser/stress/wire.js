// Overhears the page and its worker. Runs before the page's own scripts.
window.wire = {
  /** For referee.py: each new worker, and each view with the request that it follows. */
  heard: [],
  faults: [],
  /** By screen, the last view from the living worker. */
  views: {},
  unanswered: new Map(),
  onmessage() {},
  /** Ends the worker after its next answer, when others may be on their way. */
  isDoomed: false,
};

window.Worker = class extends Worker {
  requests = new Map();

  constructor(script, options) {
    super(script, options);
    if (options.name === "kernel") return;
    wire.heard.push({ type: "worker" });
    wire.unanswered.clear();
    wire.views = {};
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

  postMessage(message) {
    if (!message.text) return super.postMessage(message);
    const { saved, ...request } = JSON.parse(message.text);
    this.requests.set(request.id, request);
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
