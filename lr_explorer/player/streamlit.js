// The player inside the app: it sends gestures to Python and keeps the step in the address bar.

import { html } from "./dom.js";
import { Player } from "./player.js";

const ANSWER_MS = 4000; // after this long, a gesture is taken to have been lost
const hosts = new WeakMap();
let carried = null; // the step follows the viewer to the next page that has the same timeline
let assets = null;

function load(tag, attributes) {
  return new Promise((onload, onerror) => document.head.append(html(tag, { ...attributes, onload, onerror })));
}

class Host {
  #queue = [];
  #sent = null;

  constructor(parent) {
    this.player = new Player(parent, this);
    this.fit = new ResizeObserver(() => this.#fit());
    for (const element of [document.body, parent.closest(".block-container") ?? parent]) this.fit.observe(element);
  }

  /** The player fills what is left of the window below the page's heading. */
  #fit() {
    const { root } = this.player;
    const top = root.getBoundingClientRect().top + (root.closest(".stMain")?.scrollTop ?? 0);
    root.style.setProperty("--lr-above", `${Math.round(top)}px`);
  }

  /** One gesture travels at a time, and a newer place of a drag replaces one that is still waiting. */
  report(gesture) {
    const last = this.#queue.at(-1);
    if (last && (last.live || last.latest) && last.name === gesture.name) this.#queue.pop();
    this.#queue.push(gesture);
    if (!this.#sent) this.#sendNext();
  }

  waiting = () => Boolean(this.#sent);

  #sendNext() {
    clearTimeout(this.timer);
    this.#sent = this.#queue.shift();
    if (!this.#sent) return;
    this.player.root.ariaBusy = "true";
    this.#sent.serial = Math.random();
    this.send("gesture", this.#sent);
    this.timer = setTimeout(() => this.#sendNext(), ANSWER_MS);
  }

  rest(step) {
    const { clock, loop } = this.player.scene;
    if (loop) return;
    carried = { clock, step };
    clearTimeout(this.writing);
    this.writing = setTimeout(() => {
      const url = new URL(location.href);
      if (step) url.searchParams.set("step", step);
      else url.searchParams.delete("step");
      history.replaceState(history.state, "", url);
      this.written = step;
    }, 100);
  }

  async update({ packed, step, answered, menu }, send) {
    Object.assign(this, { send, menu, answered });
    const { player } = this;
    const fresh = !player.scene || player.scene.clock !== packed.scene.clock;
    let jump = step !== this.asked && step !== this.written ? step : undefined;
    if (fresh) jump = step || (carried?.clock === packed.scene.clock ? carried.step : 0);
    this.asked = step;
    if (this.#sent?.serial === answered) this.#sendNext();
    if (!player.scene) this.#fit();
    await player.show(packed, jump);
    if (!this.#sent && answered === this.answered) player.root.ariaBusy = "false";
    if (!player.timeline.playing && player.root.isConnected) this.rest(player.timeline.step);
  }

  destroy() {
    clearTimeout(this.timer);
    clearTimeout(this.writing);
    this.fit.disconnect();
    this.player.destroy();
  }
}

/** Streamlit calls this for every new scene, and what it returns when the player leaves the page. */
export async function render({ parentElement, setTriggerValue }, message, plotly) {
  assets ??= Promise.all([
    load("script", { src: plotly }),
    load("link", { rel: "stylesheet", href: new URL("player.css", import.meta.url) }),
  ]);
  await assets;
  if (!hosts.has(parentElement)) hosts.set(parentElement, new Host(parentElement));
  const host = hosts.get(parentElement);
  host.update(message, setTriggerValue);
  return () => {
    if (parentElement.isConnected) return;
    host.destroy();
    hosts.delete(parentElement);
  };
}
