// @ts-check
// The connection to the table. It notices silence, and comes back by itself.

/** @import { Message } from "./protocol" */
/** @typedef {"open" | "silent" | "lost" | "closed"} Status */

const DO_NOT_RETURN = 4000;
const LONGEST_WAIT = 3000;
// In ms. The server stops a clock after 2 s without a ping.
const BEAT = { timed: 500, untimed: 5000 };
const SILENT = 1500;
const HOPELESS = 8000;

export class Socket {
  /** @type {WebSocket | undefined} */
  #socket;
  #wait = 0;
  #isTimed = false;
  #isSeated = false;
  #isSilent = false;
  #pingedAt = 0;
  /** @type {number | null} */
  #unansweredSince = null;

  /**
   * @param {string} key
   * @param {{ onMessage(message: Message): void, onStatus(status: Status): void }} listener
   */
  constructor(key, listener) {
    this.address = new URL(`api/sockets/${encodeURIComponent(key || "none")}`, location.href);
    this.address.protocol = this.address.protocol.replace("http", "ws");
    this.listener = listener;
    this.#open();
    setInterval(() => this.#beat(), BEAT.timed);
  }

  /**
   * Nothing is queued while the server is away: a move is for the position that was on the screen.
   * @param {object} message
   */
  send(message) {
    const isOpen = this.#socket?.readyState === WebSocket.OPEN && !this.#isSilent;
    if (isOpen) this.#socket?.send(JSON.stringify(message));
    return isOpen;
  }

  #open() {
    const socket = new WebSocket(this.address);
    socket.onopen = () => this.listener.onStatus("open");
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = ({ code }) => this.#drop(code !== DO_NOT_RETURN);
    this.#socket = socket;
  }

  /** @param {Message} message */
  #hear(message) {
    this.#unansweredSince = null;
    if (this.#isSilent) {
      this.#isSilent = false;
      this.listener.onStatus("open");
    }
    if (message.type === "table") {
      const isFirst = !this.#isSeated;
      [this.#wait, this.#isTimed, this.#isSeated] = [0, Boolean(message.clock), true];
      if (isFirst) this.#ping();
    }
    this.listener.onMessage(message);
  }

  /** @param {boolean} mayReturn */
  #drop(mayReturn) {
    if (this.#socket) Object.assign(this.#socket, { onclose: null, onmessage: null }).close();
    [this.#isSeated, this.#isSilent, this.#unansweredSince] = [false, false, null];
    this.listener.onStatus(mayReturn ? "lost" : "closed");
    this.#wait = Math.min(2 * this.#wait + 200, LONGEST_WAIT);
    if (mayReturn) setTimeout(() => this.#open(), this.#wait);
  }

  // Not until the table has come, since the server may be compiling its game.
  #beat() {
    if (!this.#isSeated) return;
    const now = performance.now();
    const unanswered = now - (this.#unansweredSince ?? now);
    if (unanswered > HOPELESS) return this.#drop(true);
    if (unanswered >= SILENT && !this.#isSilent) {
      this.#isSilent = true;
      this.listener.onStatus("silent");
    }
    if (this.#isTimed || now - this.#pingedAt >= BEAT.untimed) this.#ping();
  }

  #ping() {
    this.#pingedAt = performance.now();
    this.#unansweredSince ??= this.#pingedAt;
    this.#socket?.send("ping");
  }
}
