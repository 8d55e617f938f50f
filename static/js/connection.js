import { byId } from "./dom.js";
import { page, url } from "./page.js";

const CHECK_MS = 250;
const PING_MS = 1000;
const ANSWER_MS = 2500;
const LOADING_MS = 20000; // for the first message, and for those that may load a very long game
const MAY_LOAD = ["open", "new", "seek"];
const PROBE_MS = 1500;
const FULL_SERVER_MS = 5000;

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
  #path;
  #listener;

  /**
   * @param {string} path
   * @param {{message(message: Incoming, isFirst: boolean): void, lost?(): void}} listener
   */
  constructor(path, listener) {
    this.#path = path;
    this.#listener = listener;
    this.#open();
    setInterval(() => this.#check(), CHECK_MS);
    document.addEventListener("visibilitychange", () => this.#check());
    addEventListener("pagehide", () => this.#drop(false));
  }

  /**
   * Send a message, or drop it if cut off: a key that arrives late does only harm.
   * @param {Outgoing} message
   */
  send(message) {
    if (!this.live || this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify({ ...message, seq: ++this.#seq }));
    this.#sentAt = performance.now();
    const patience = MAY_LOAD.includes(message.type) ? LOADING_MS : ANSWER_MS;
    if (this.#deadline === Infinity) this.#deadline = this.#sentAt + patience;
    return true;
  }

  /**
   * Send a message, and wait for its answer. If the socket is lost first, that never comes.
   * @param {Outgoing} message
   * @returns {Promise<Incoming>}
   */
  request(message) {
    return new Promise((resolve) => {
      if (this.send(message)) this.#awaited.set(this.#seq, resolve);
    });
  }

  #open() {
    const socket = new WebSocket(url(this.#path).replace(/^http/, "ws"));
    this.#socket = socket;
    this.#deadline = performance.now() + LOADING_MS;
    socket.onclose = () => this.#drop();
    socket.onmessage = ({ data }) => {
      /** @type {Incoming} */
      const message = JSON.parse(data);
      const isFirst = !this.live;
      this.#deadline = Infinity;
      if (message.type === "error" && (isFirst || message.code === "server_full")) {
        this.#retryAt = performance.now() + FULL_SERVER_MS;
      } else if (isFirst) {
        this.live = true;
        byId("offline").hidden = true;
      }
      this.#listener.message(message, isFirst && this.live);
      for (const [seq, resolve] of this.#awaited) {
        if (seq <= (message.ack ?? 0) && this.#awaited.delete(seq)) resolve(message);
      }
    };
  }

  #drop(tell = true) {
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
    this.live = false;
    this.#awaited.clear();
    byId("offline").hidden = !tell;
    this.#listener.lost?.();
  }

  #check() {
    const now = performance.now();
    if (!this.#socket) {
      if (now >= this.#retryAt) this.#probe();
    } else if (now > this.#deadline) this.#drop();
    else if (now - this.#sentAt >= PING_MS) this.send({ type: "ping" });
  }

  /** Knock by HTTP first: browsers hold back a websocket for seconds once a few have failed. */
  async #probe() {
    this.#retryAt = Infinity;
    try {
      const answer = await fetch(url("healthz"), { signal: AbortSignal.timeout(PROBE_MS) });
      const { assets } = await answer.json();
      if (assets && assets !== page.assets)
        location.reload(); // the server was upgraded
      else this.#open();
    } catch {
      byId("offline").hidden = false;
    }
    this.#retryAt = performance.now() + CHECK_MS;
  }
}
