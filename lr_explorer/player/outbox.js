// Gestures on their way to Python. One travels at a time, and none is lost to a broken connection.

const ANSWER_MS = 4000; // a newer gesture waits this long for a slow answer, and then overtakes it
const CONNECTION = "data-test-connection-state";

export class Outbox {
  #queue = [];
  #sent = null;

  /** `send` is set by whoever can reach Python. */
  constructor() {
    this.app = document.querySelector(".stApp");
    this.connection = new MutationObserver(() => this.#connected() && this.#wake());
    this.connection.observe(this.app, { attributeFilter: [CONNECTION] });
  }

  get busy() {
    return Boolean(this.#sent) || this.#queue.length > 0;
  }

  /** A newer place of a drag or a slider replaces one that is still waiting. */
  add(gesture) {
    const last = this.#queue.at(-1);
    if (last && (last.live || last.latest) && last.name === gesture.name) this.#queue.pop();
    this.#queue.push(gesture);
  }

  flush() {
    if (!this.#sent) this.#next();
  }

  /** A new session has not heard the call that woke it, so its first word answers that call. */
  receive(answered, session) {
    if (this.#sent?.serial === answered || (this.#sent?.name === "wake" && session !== this.session)) this.#next();
    this.session = session;
  }

  #connected() {
    return this.app.getAttribute(CONNECTION) === "CONNECTED";
  }

  /** Streamlit reconnects without running the page, which a restarted server must do before it can listen. */
  #wake() {
    this.#queue.unshift({ name: "wake" }, ...(this.#sent ? [this.#sent] : []));
    this.#next();
  }

  #next() {
    clearTimeout(this.timer);
    if (!this.#connected()) return;
    this.#sent = this.#queue.shift();
    if (!this.#sent) return;
    this.#sent.serial = Math.random();
    this.send("gesture", this.#sent);
    this.timer = setTimeout(() => this.#next(), ANSWER_MS);
  }

  destroy() {
    clearTimeout(this.timer);
    this.connection.disconnect();
  }
}
