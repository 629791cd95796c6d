// A slider that belongs to the scene, with a box for typing any value. It reports; Python decides.

import { html, setText } from "./dom.js";

const LOG_STEP = 0.05;
const short = (value) => String(Number(value.toPrecision(4)));

export class Knob {
  constructor(player) {
    this.player = player;
    this.label = html("span", { class: "lr-knob-label" });
    this.slider = html("input", {
      type: "range",
      oninput: () => this.#slide(this.held),
      onchange: () => {
        if (this.held) this.#slide(false);
        this.held = false;
      },
      onpointerdown: () => Object.assign(this, { held: true, keyed: false }),
      onkeydown: () => Object.assign(this, { held: false, keyed: true }),
    });
    this.box = html("input", { type: "text", inputmode: "decimal", onchange: () => this.#report(this.box.value) });
    this.tick = html("span", { class: "lr-tick" });
    this.track = html("span", { class: "lr-track" }, this.slider, this.tick);
    this.element = html("div", { class: "lr-knob" }, this.label, this.track, this.box);
  }

  update(spec) {
    this.spec = spec;
    const place = spec.log ? Math.log10 : Number;
    const [low, high] = [place(spec.low), place(spec.high)];
    setText(this.label, `${spec.label} ${spec.symbol}`);
    this.slider.setAttribute("aria-label", spec.label);
    this.box.setAttribute("aria-label", spec.typed);
    Object.assign(this.slider, { min: low, max: high, step: spec.log ? LOG_STEP : spec.step });
    this.box.readOnly = this.track.hidden = !this.player.interactive;
    const share = spec.tick ? (place(spec.tick.value) - low) / (high - low) : NaN;
    this.tick.hidden = !(share >= 0 && share <= 1);
    if (spec.tick) {
      setText(this.tick, spec.tick.label);
      this.tick.style.setProperty("--share", share);
    }
    if (this.player.waiting()) return; // the viewer has already moved on from this value
    if (!this.held) this.slider.value = place(spec.value);
    this.#show(spec.value);
  }

  #show(value) {
    this.box.value = short(value);
    this.slider.setAttribute("aria-valuetext", short(value));
  }

  #valueAt(place) {
    return String(Number((this.spec.log ? 10 ** place : place).toPrecision(3)));
  }

  /** A key moves one stop at a time, so it is worth asking for the next stops too. */
  #slide(live) {
    const { valueAsNumber: place, step } = this.slider;
    const ahead = this.keyed ? [-1, 1].map((side) => this.#valueAt(place + side * step)) : [];
    this.#show(Number(this.#valueAt(place)));
    this.#report(this.#valueAt(place), { live, ahead });
  }

  #report(value, more) {
    this.player.report({ ...this.spec.gesture, name: this.spec.name, value, latest: true, ...more });
  }
}
