// Where the player is. `step` is always a real iterate; `position` glides between steps.

import { clamp, reducedMotion } from "./dom.js";

const GLIDE_MS = 220;
const LOOP_REST_MS = 1500;

export class Timeline {
  step = 0;
  position = 0;
  last = 0;
  speed = 1;
  playing = false;
  #frame = 0;

  /** `draw` is called for every frame, and `rest` when the timeline stops on a step. */
  constructor(draw, rest) {
    this.draw = draw;
    this.rest = rest;
  }

  /** A shorter run holds the viewer's step in mind, so that a longer one returns to it. */
  configure({ last, pace, loop }) {
    Object.assign(this, { last, pace, loop });
    if (this.playing) this.position = Math.min(this.position, last);
    else this.position = Math.min(this.wanted ?? 0, last);
    this.step = Math.floor(this.position);
  }

  seek(step, { glide = false } = {}) {
    this.stop();
    const from = this.position;
    this.step = this.wanted = clamp(step, 0, this.last);
    if (glide && !reducedMotion()) {
      const start = performance.now();
      this.#animate((now) => {
        const share = clamp((now - start) / GLIDE_MS, 0, 1);
        this.position = share < 1 ? from + (this.step - from) * share : this.step;
        return share < 1;
      });
    } else {
      this.position = this.step;
    }
    this.draw();
    this.rest();
  }

  /** Steps per second start at `pace[0]` and grow by `pace[1]` a step: the first steps of a run matter most. */
  play() {
    this.stop();
    let place = this.step >= this.last ? 0 : this.step;
    let before = null;
    let rested = 0;
    const jumps = reducedMotion();
    this.playing = true;
    this.#animate((now) => {
      const elapsed = Math.min(now - (before ?? now), 100);
      before = now;
      place = Math.min(this.last, place + (elapsed / 1000) * this.speed * (this.pace[0] + this.pace[1] * place));
      this.step = this.wanted = Math.floor(place);
      this.position = jumps ? this.step : place;
      if (place < this.last) return true;
      if (this.loop) {
        rested += elapsed;
        if (rested > LOOP_REST_MS) place = rested = 0;
        return true;
      }
      this.playing = false;
      this.rest();
      return false;
    });
    this.draw();
  }

  toggle() {
    if (this.playing) this.seek(this.step);
    else this.play();
  }

  stop() {
    cancelAnimationFrame(this.#frame);
    this.playing = false;
  }

  #animate(advance) {
    const tick = (now) => {
      if (advance(now)) this.#frame = requestAnimationFrame(tick);
      this.draw();
    };
    this.#frame = requestAnimationFrame(tick);
  }
}
