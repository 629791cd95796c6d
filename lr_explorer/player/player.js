// Plays a scene. It knows panels, marks and steps, and nothing of what they mean.

import { unpack } from "./arrays.js";
import { button, html, reducedMotion, setText } from "./dom.js";
import { Knob } from "./knob.js";
import { Plot } from "./plot.js";
import { Sheet } from "./sheet.js";
import { readTheme } from "./theme.js";
import { Timeline } from "./timeline.js";
import { Transport } from "./transport.js";

/** Keeps what is still wanted, so that focus, zoom and camera outlive a change of scene. */
function reconcile(kept, specs, keyOf, create) {
  const wanted = new Map(specs.map((spec) => [keyOf(spec), kept.get(keyOf(spec)) ?? create(spec)]));
  for (const [key, item] of kept) if (!wanted.has(key)) item.destroy ? item.destroy() : item.element.remove();
  return wanted;
}

function arrange(parent, elements) {
  elements.forEach((element, i) => parent.children[i] === element || parent.insertBefore(element, parent.children[i]));
}

export class Player {
  #panels = new Map();
  #knobs = new Map();
  #shown = Promise.resolve();

  /** Without a `host` ({report, waiting, rest, menu}) the scene only plays. */
  constructor(parent, host = null) {
    this.host = host;
    this.interactive = Boolean(host);
    this.timeline = new Timeline(
      () => this.#draw(),
      () => host?.rest(this.timeline.step),
    );
    const part = (name, ...children) => html("div", { class: `lr-${name}` }, ...children);
    this.verdict = html("span", { role: "status" });
    this.tools = html("select");
    for (const name of ["knobs", "actions", "menu", "cures", "grid", "below"]) this[name] = part(name);
    this.bar = part("bar", this.menu);
    this.verdictRow = part("verdict", this.verdict, this.cures);
    this.screen = part(
      "screen",
      this.bar,
      part("settings", this.knobs, this.tools, this.actions),
      this.grid,
      this.verdictRow,
    );
    this.root = parent.appendChild(part("player", this.screen, this.below));
    this.listening = new AbortController();
    addEventListener("keydown", (event) => this.transport?.key(event), { signal: this.listening.signal });
  }

  report(gesture) {
    if (gesture.rewinds) this.timeline.seek(0);
    this.host?.report({ ...gesture, step: this.timeline.step });
  }

  waiting = () => Boolean(this.host?.waiting());
  tool = () => this.scene.tools[this.tools.selectedIndex];

  /** Shows a packed scene, at `step` if one is given and otherwise where the timeline stands. */
  show(packed, step) {
    this.#shown = this.#shown.catch(reportError).then(() => this.#show(packed, step));
    return this.#shown;
  }

  async #show(packed, step) {
    if (!this.root.isConnected) return; // the viewer has left the page meanwhile
    const first = !this.scene;
    const same = packed.id === this.root.dataset.scene && getComputedStyle(this.root).color === this.theme.text;
    if (same && step === undefined) return this.#controls();
    const scene = unpack(packed);
    if (scene.run !== this.scene?.run || !scene.conceal) this.revealed = false;
    this.scene = scene;
    if (this.root.lang !== scene.lang) this.root.lang = scene.lang; // setting it restyles everything inside
    this.root.classList.toggle("lr-presenting", scene.present);
    this.theme = readTheme(this.root, scene.palette);
    if (step !== undefined) this.timeline.wanted = step;
    this.timeline.configure(scene);
    this.#controls();
    await this.#layOut();
    Object.assign(this.root.dataset, { run: scene.run, scene: packed.id });
    if (first && scene.loop && !reducedMotion()) this.timeline.play();
  }

  #controls() {
    const { words, knobs, tools, actions } = this.scene;
    if (this.transport?.words.count !== words.count) {
      this.transport = new Transport(this.timeline, words);
      this.bar.replaceChildren(this.transport.element, this.menu);
    }
    this.#buttons(this.menu, this.host?.menu);
    this.#knobs = reconcile(
      this.#knobs,
      knobs,
      ({ name }) => name,
      () => new Knob(this),
    );
    knobs.forEach((spec) => this.#knobs.get(spec.name).update(spec));
    arrange(
      this.knobs,
      [...this.#knobs.values()].map(({ element }) => element),
    );
    const labels = tools.map(({ label }) => label);
    if (String(labels) !== String([...this.tools.options].map(({ text }) => text))) {
      const chosen = Math.max(0, this.tools.selectedIndex);
      this.tools.replaceChildren(...labels.map((label) => html("option", {}, label)));
      this.tools.selectedIndex = chosen < labels.length ? chosen : 0;
    }
    this.tools.setAttribute("aria-label", words.tool);
    this.tools.hidden = !this.interactive || !labels.length;
    this.#buttons(this.actions, actions);
  }

  #buttons(parent, actions) {
    const offered = this.interactive ? actions : [];
    parent.offered = offered;
    const labels = offered.map(({ label }) => label);
    if (String(labels) === String([...parent.children].map(({ textContent }) => textContent))) return;
    parent.replaceChildren(...labels.map((label, i) => button(label, () => this.report(parent.offered[i].gesture))));
  }

  #verdict() {
    const { verdict, words } = this.scene;
    this.verdictRow.hidden = !verdict;
    if (!verdict) return;
    this.verdictRow.dataset.outcome = this.concealed ? "concealed" : verdict.outcome;
    this.verdictRow.classList.toggle("lr-failed", verdict.failed && !this.concealed);
    setText(this.verdict, this.concealed ? words.concealed : verdict.text);
    if (!this.concealed) return this.#buttons(this.cures, verdict.cures);
    const reveal = () => {
      this.revealed = true;
      this.#layOut();
    };
    this.cures.replaceChildren(button(words.reveal, reveal));
  }

  async #layOut() {
    const { scene } = this;
    this.concealed = scene.conceal && !this.revealed;
    this.root.classList.toggle("lr-concealed", this.concealed);
    this.#verdict();
    for (const name of ["areas", "columns", "rows"]) this.grid.style.setProperty(`--${name}`, scene.layout[name]);
    const specs = [...scene.panels, ...scene.below];
    const keyOf = ({ id, type, figure }) => [id, type, Boolean(figure?.layout.scene)].join();
    this.#panels = reconcile(this.#panels, specs, keyOf, (spec) => new (spec.figure ? Plot : Sheet)(this, spec));
    const panels = [...this.#panels.values()];
    const elements = panels.map(({ element }) => element);
    arrange(this.grid, elements.slice(0, scene.panels.length));
    arrange(this.below, elements.slice(scene.panels.length));
    panels.forEach((panel, i) => panel.update(specs[i]));
    for (const panel of panels) if (!panel.render) panel.draw(this.timeline); // text settles the plots' sizes
    await Promise.all(panels.map((panel) => panel.render?.()));
    this.#draw();
  }

  #draw() {
    if (!this.scene) return;
    this.transport.draw(this.concealed);
    for (const panel of this.#panels.values()) panel.draw(this.timeline);
    const step = String(this.timeline.step);
    if (this.root.dataset.step !== step) this.root.dataset.step = step;
  }

  destroy() {
    this.timeline.stop();
    this.listening.abort();
    for (const panel of this.#panels.values()) panel.destroy();
    this.root.remove();
  }
}
