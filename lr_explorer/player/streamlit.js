// The player inside the app: it sends gestures to Python and keeps the step in the address bar.

import { html } from "./dom.js";
import { watchLinks } from "./links.js";
import { Outbox } from "./outbox.js";
import { Player } from "./player.js";

let host = null; // a page has one player
const carried = {}; // by clock: the step follows the viewer to any page that has the same timeline
let assets = null;

watchLinks();

function load(tag, attributes) {
  return new Promise((onload, onerror) => document.head.append(html(tag, { ...attributes, onload, onerror })));
}

class Host {
  #outbox = new Outbox();
  #ahead = {}; // scenes that Python sent before they were asked for
  #early = false; // one of them is on screen, so answers to earlier gestures are out of date

  constructor(parent) {
    this.parent = parent;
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

  report(gesture) {
    const ready = this.#ahead[`${gesture.name}=${gesture.value}`];
    this.#early = Boolean(ready);
    this.#outbox.add(gesture);
    this.player.root.ariaBusy = "true";
    if (ready) {
      this.player.show(ready).then(() => requestAnimationFrame(() => setTimeout(() => this.#outbox.flush())));
    } else {
      this.#ahead = {};
      this.#outbox.flush();
    }
  }

  keepAhead({ ahead, answered }) {
    if (answered === this.answered && !this.waiting()) this.#ahead = ahead;
  }

  waiting = () => this.#outbox.busy;

  rest(step) {
    const { clock, loop } = this.player.scene;
    if (loop) return;
    carried[clock] = step;
    clearTimeout(this.writing);
    this.writing = setTimeout(() => {
      const url = new URL(location.href);
      if (step) url.searchParams.set("step", step);
      else url.searchParams.delete("step");
      history.replaceState(history.state, "", url);
      this.written = step;
    }, 100);
  }

  async update({ packed, step, answered, session, menu }, send) {
    Object.assign(this, { menu, answered });
    this.#outbox.send = send;
    const { player } = this;
    const fresh = !player.scene || player.scene.clock !== packed.scene.clock;
    let jump = step !== this.asked && step !== this.written ? step : undefined;
    if (fresh) jump = step || (carried[packed.scene.clock] ?? 0);
    this.asked = step;
    this.#ahead = {};
    this.#outbox.receive(answered, session);
    if (this.#early && this.waiting()) return;
    if (!player.scene) this.#fit();
    await player.show(packed, jump);
    if (!this.waiting() && answered === this.answered) player.root.ariaBusy = "false";
    if (!player.timeline.playing && player.root.isConnected) this.rest(player.timeline.step);
  }

  destroy() {
    const { scene, timeline } = this.player;
    if (timeline.playing && !scene.loop) carried[scene.clock] = timeline.step;
    this.#outbox.destroy();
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
  if (message.ahead) return host?.keepAhead(message);
  if (!parentElement.isConnected) return;
  if (host?.parent !== parentElement) {
    host?.destroy();
    host = new Host(parentElement);
  }
  host.update(message, setTriggerValue);
  return () => {
    if (parentElement.isConnected || host?.parent !== parentElement) return;
    host.destroy();
    host = null;
  };
}
