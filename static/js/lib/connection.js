import { api } from "./api.js";
import { byId, setText } from "./dom.js";
import { page, t, url } from "./page.js";

const CHECK_MS = 250;
const PING_MS = 1000;
const ANSWER_MS = 2500;
const HANDSHAKE_MS = 3000;
const LONGEST_HANDSHAKE_MS = 12000;
const PROBE_MS = 1500;
const REFUSED_MS = 5000;
const FAILURES_TO_EXPLAIN = 2;

/** A websocket that notices when it is dead, and comes back by itself. */
export class Connection {
  /** Whether the server has spoken on the present socket. */
  live = false;
  /** @type {WebSocket | null} */
  #socket = null;
  #seq = 0;
  /** @type {Map<number, (answer: Incoming) => void>} */
  #awaited = new Map();
  #sentAt = 0;
  #deadline = Infinity;
  #retryAt = 0;
  /** Handshakes in a row that failed although HTTP worked. */
  #failures = 0;
  #trouble = t("Connecting…");
  #life = new AbortController();
  #checker = setInterval(() => this.#check(), CHECK_MS);
  #path;
  #listener;

  /**
   * @param {string} path
   * @param {{message(message: Incoming, isFirst: boolean): void, lost?(): void, sent?(message: Outgoing): void}} listener
   */
  constructor(path, listener) {
    this.#path = path;
    this.#listener = listener;
    this.#open();
    const { signal } = this.#life;
    const wake = () => {
      this.#check();
      this.#ping();
    };
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("pagehide", () => this.#hangUp(), { signal });
  }

  /** For good. */
  close() {
    this.#life.abort();
    clearInterval(this.#checker);
    this.#hangUp();
  }

  #hangUp() {
    this.#drop();
    byId("offline").hidden = true;
  }

  /**
   * Send a message, or drop it if cut off: a key that arrives late does only harm.
   * @param {Outgoing} message
   */
  send(message) {
    return this.live && this.#transmit(message);
  }

  /**
   * Send what the player asked for. If the connection fails them, the answer is an error.
   * @param {Outgoing} message
   * @returns {Promise<Incoming>}
   */
  request(message) {
    return new Promise((resolve) => {
      if (this.send(message)) this.#awaited.set(this.#seq, resolve);
      else resolve(this.#fail("offline"));
    });
  }

  /** @param {Outgoing} message */
  #transmit(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    const numbered = { ...message, seq: ++this.#seq };
    this.#socket.send(JSON.stringify(numbered));
    this.#listener.sent?.(numbered);
    this.#sentAt = performance.now();
    if (this.#deadline === Infinity) this.#deadline = this.#sentAt + ANSWER_MS;
    return true;
  }

  #ping() {
    this.#transmit({ type: "ping", hidden: document.hidden });
  }

  /** @param {string} code */
  #fail(code) {
    /** @type {Problem} */
    const problem = { type: "error", code, message: "" };
    this.#listener.message(problem, false);
    return problem;
  }

  #open() {
    if (this.#life.signal.aborted) return;
    const socket = new WebSocket(url(this.#path).replace(/^http/, "ws"));
    this.#socket = socket;
    const patience = Math.min(HANDSHAKE_MS * Math.max(1, this.#failures), LONGEST_HANDSHAKE_MS);
    this.#deadline = performance.now() + patience;
    this.#failures++;
    socket.onopen = () => {
      this.#failures = 0;
      this.#deadline = Infinity;
      this.#ping();
    };
    socket.onclose = () => this.#drop();
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
  }

  /** @param {Incoming} message */
  #receive(message) {
    this.#deadline = Infinity;
    if (message.type === "busy") return; // loading a long game
    const isFirst = !this.live;
    if (message.type === "error" && (isFirst || message.code === "server_full")) {
      this.#retryAt = performance.now() + REFUSED_MS;
    } else if (isFirst) {
      this.live = true;
      this.#trouble = t("Connection lost. Reconnecting…");
      byId("offline").hidden = true;
    }
    if (message.type === "news" || (isFirst && this.#seq > 1)) dispatchEvent(new Event("news"));
    this.#listener.message(message, isFirst && this.live);
    for (const [seq, resolve] of this.#awaited) {
      if (seq <= (message.ack ?? 0) && this.#awaited.delete(seq)) resolve(message);
    }
  }

  #drop() {
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
    this.live = false;
    for (const resolve of this.#awaited.values()) resolve(this.#fail("unanswered"));
    this.#awaited.clear();
    if (byId("offline").hidden) showTrouble(this.#trouble);
    this.#listener.lost?.();
  }

  #check() {
    const now = performance.now();
    if (!this.#socket) {
      if (now >= this.#retryAt) this.#probe();
    } else if (now > this.#deadline) this.#drop();
    else if (now - this.#sentAt >= PING_MS) this.#ping();
  }

  /** Knock by HTTP first: browsers hold back a websocket for seconds once a few have failed. */
  async #probe() {
    this.#retryAt = Infinity;
    const { body } = await api("GET", "healthz", { timeoutMs: PROBE_MS });
    if (this.#life.signal.aborted) return;
    if (body?.assets && body.assets !== page.assets) return location.reload(); // the server was upgraded
    if (body) {
      if (this.#failures >= FAILURES_TO_EXPLAIN) await diagnose();
      this.#open();
    } else {
      this.#failures = 0;
      showTrouble(this.#trouble);
    }
    const isBlocked = this.#failures > FAILURES_TO_EXPLAIN;
    this.#retryAt = performance.now() + (isBlocked ? REFUSED_MS : CHECK_MS);
  }
}

/** @param {string} text */
function showTrouble(text) {
  setText(byId("offline"), text);
  byId("offline").hidden = false;
}

async function diagnose() {
  const { status } = await api("POST", "api/knock", { timeoutMs: PROBE_MS });
  if (status === 403)
    showTrouble(
      t("The server does not know this address. Whoever runs it should set --public-url."),
    );
  else
    showTrouble(
      t("Pages load, but something blocks WebSockets. Try another browser, or check the proxy."),
    );
}
