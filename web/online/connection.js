// The page's one socket to the relay. It reconnects by itself for as long as it is wanted.
import { siteRoot } from "../shell/routes.js";
import { read, write } from "../shell/storage.js";
import { relay } from "../site.js";

const PROTOCOL = 1;
const PING_MS = 8000;
const [FIRST_RETRY_MS, LAST_RETRY_MS] = [250, 5000];
/** Refusals that trying again cannot cure. */
const FINAL = ["old_page", "old_relay", "origin_refused", "too_large"];
const MESSAGE_TOO_BIG = 1009;

/** @param {string} path */
export const relayAddress = (path) => new URL(`${relay}/${path}`, siteRoot);
// Sites that share an origin must not show each other's relay their tokens.
const STORED = `online.1.${relayAddress("")}`;

/** What the relay last said about this browser. A "state" event follows each change. */
export const session = {
  /** @type {"connecting" | "connected" | "reconnecting" | "refused"} */
  state: "connecting",
  /** Why the relay closed the connection. @type {import("./types.js").Refusal | undefined} */
  refusal: undefined,
  key: "",
  /** Whom players sign in with. @type {string | null} */
  provider: null,
  /** The display name, or null for a guest. @type {string | null} */
  name: null,
  /** @type {import("./types.js").Friend[]} */
  friends: [],
};

const events = new EventTarget();
/** @type {WebSocket | undefined} */
let socket;
/** @type {string | undefined} */
let token;
let [retryMs, retryTimer, pingTimer] = [FIRST_RETRY_MS, 0, 0];

/**
 * Hears the relay's messages of one type, or "state", or "refused" for a request that failed.
 * @param {string} type
 * @param {(message: any) => unknown} listener
 */
export function on(type, listener) {
  events.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));
}

/** @type {(type: string, detail?: unknown) => void} */
const emit = (type, detail) => events.dispatchEvent(new CustomEvent(type, { detail }));

/** @param {Partial<typeof session>} news */
function update(news) {
  Object.assign(session, news);
  emit("state");
}

/**
 * Sends a request if there is a connection. What must arrive is sent again on "account",
 * which ends every greeting.
 * @param {string} type
 */
export function tell(type, fields = {}) {
  if (session.state === "connected") socket?.send(JSON.stringify({ ...fields, type }));
}

export const wasSignedIn = () => read(STORED)?.signedIn === true;

/** @type {Record<string, (message: any) => void>} */
const handlers = {
  welcome(message) {
    token = message.token;
    Object.assign(session, { key: message.key, provider: message.provider });
  },
  account({ name }) {
    write(STORED, { token, signedIn: name !== null });
    update({ state: "connected", refusal: undefined, name, friends: name ? session.friends : [] });
  },
  // Only a connection that has proved of use earns a quick retry.
  pong() {
    retryMs = FIRST_RETRY_MS;
  },
  room() {
    retryMs = FIRST_RETRY_MS;
  },
  friends: ({ friends }) => update({ friends }),
  presence({ name, online }) {
    update({
      friends: session.friends.map((one) => (one.name === name ? { ...one, online } : one)),
    });
  },
  error(refusal) {
    if ("request" in refusal) emit("refused", refusal);
    else session.refusal = refusal;
  },
};

export function connect() {
  if (socket) return;
  if (session.state === "refused") update({ state: "connecting", refusal: undefined });
  clearTimeout(retryTimer);
  // Firefox holds back a socket for up to a minute if its path keeps failing, so each has its own.
  const opened = new WebSocket(relayAddress(`socket/${Date.now()}`).href.replace(/^http/, "ws"));
  socket = opened;
  // A dead link can look open for minutes, so silence after a ping counts as a loss.
  let silences = 0;
  pingTimer = window.setInterval(() => (++silences > 1 ? reconnect() : tell("ping")), PING_MS);
  opened.onopen = () => {
    token ??= read(STORED)?.token;
    opened.send(JSON.stringify({ type: "hello", protocol: PROTOCOL, token }));
  };
  opened.onmessage = ({ data }) => {
    silences = 0;
    const message = JSON.parse(data);
    handlers[message.type]?.(message);
    emit(message.type, message);
  };
  opened.onclose = ({ code }) => {
    if (code === MESSAGE_TOO_BIG) session.refusal = { code: "too_large", values: {} };
    reconnect();
  };
}

/** @param {typeof session.state} state */
export function disconnect(state = "connecting") {
  clearTimeout(retryTimer);
  clearInterval(pingTimer);
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  socket = undefined;
  update({ state });
}

export function reconnect() {
  if (FINAL.includes(session.refusal?.code ?? "")) return disconnect("refused");
  disconnect("reconnecting");
  // Scattered, so that a restarted relay is not met by every page at once.
  retryTimer = window.setTimeout(connect, retryMs * (0.5 + Math.random()));
  retryMs = Math.min(2 * retryMs, LAST_RETRY_MS);
}
