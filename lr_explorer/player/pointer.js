// Clicks, drags and handles on a plot, reported in the data's coordinates.

import { clamp, html } from "./dom.js";
import { pixels } from "./marks.js";

const DRAG_PIXELS = 4;
const NUDGES = { ArrowLeft: [-8, 0], ArrowRight: [8, 0], ArrowUp: [0, -8], ArrowDown: [0, 8] };

export class Pointer {
  handles = [];

  constructor(plot) {
    this.plot = plot;
    const { body } = plot;
    this.ghost = body.appendChild(html("div", { class: "lr-ghost", hidden: "" }));
    body.addEventListener("pointerdown", (event) => this.#press(event), true);
    // A finger that lands on something to drag moves it; anywhere else it scrolls the page.
    body.addEventListener("touchstart", (event) => this.holding && event.preventDefault(), { passive: false });
    body.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  lay() {
    const { spec, player, body } = this.plot;
    const wanted = player.interactive ? spec.handles : [];
    while (this.handles.length > wanted.length) this.handles.pop().remove();
    while (this.handles.length < wanted.length) {
      const index = this.handles.length;
      const onkeydown = (event) => this.#nudge(event, index);
      this.handles.push(body.appendChild(html("button", { type: "button", class: "lr-handle", onkeydown })));
    }
    wanted.forEach(({ label, quiet }, i) => {
      this.handles[i].setAttribute("aria-label", label);
      this.handles[i].title = label;
      this.handles[i].classList.toggle("lr-quiet", quiet);
    });
    this.marks = wanted;
    body.classList.toggle("lr-pointable", player.interactive && Boolean(spec.gesture || spec.targets));
  }

  draw(moment) {
    const { left, top, width, height } = this.plot.view.box;
    this.places = this.marks.map((mark) => pixels(mark, this.plot.view, moment)[0]);
    this.places.forEach(([x, y], i) => {
      const hidden = !(x > left - 1 && x < left + width + 1 && y > top - 1 && y < top + height + 1);
      if (this.handles[i].hidden !== hidden) this.handles[i].hidden = hidden;
      this.handles[i].style.transform = `translate(${x}px, ${y}px)`;
    });
  }

  #pixel({ clientX, clientY }) {
    const { left, top } = this.plot.body.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  #inside([x, y]) {
    const { left, top, width, height } = this.plot.view.box;
    return [clamp(x, left, left + width), clamp(y, top, top + height)];
  }

  #report(gesture, pixel, live) {
    const { view, player } = this.plot;
    const [x, y] = this.#inside(pixel);
    player.report({ ...gesture, at: [view.x.value(x), view.y.value(y)], live });
  }

  #grab(index) {
    return { ...this.marks[index].gesture, from: this.plot.player.timeline.step };
  }

  #nudge(event, index) {
    if (!(event.key in NUDGES)) return;
    event.preventDefault();
    const pixel = this.places[index].map((place, i) => place + NUDGES[event.key][i]);
    this.places[index] = pixel;
    this.#report(this.#grab(index), pixel, false);
  }

  #nearest(pixel, reach) {
    const { spec, view } = this.plot;
    let found = null;
    pixels(spec.targets, view, { position: 0 }).forEach(([x, y], i) => {
      const distance = Math.hypot(x - pixel[0], y - pixel[1]);
      if (distance < reach) [found, reach] = [spec.targets.ids.data[i], distance];
    });
    return found;
  }

  /** What a press here would report if it became a click or a drag. A press with no drag of its own pans. */
  #intent(event, pixel) {
    const { spec, player } = this.plot;
    const handle = this.handles.indexOf(event.target);
    if (!player.interactive || event.shiftKey) return {};
    if (handle >= 0) return { click: spec.gesture, drag: () => this.#grab(handle), holds: true };
    if (spec.gesture) return { click: spec.gesture, drag: () => spec.gesture };
    const tool = player.tool();
    if (!spec.targets || !tool) return {};
    if (!tool.onPoint) return { click: tool.click };
    const id = this.#nearest(pixel, event.pointerType === "touch" ? 20 : 10);
    if (id === null) return {};
    return {
      click: { ...tool.click, id },
      drag: tool.drag && (() => ({ ...tool.drag, id })),
      holds: Boolean(tool.drag),
    };
  }

  #press(event) {
    const { plot } = this;
    if (event.button !== 0 || !plot.view) return;
    const start = this.#pixel(event);
    const onHandle = this.handles.includes(event.target);
    if (!onHandle && String(this.#inside(start)) !== String(start)) return;
    const intent = plot.solid ? {} : this.#intent(event, start);
    let [before, moved, gesture] = [start, false, null];
    this.holding = intent.holds;
    const listening = new AbortController();
    const on = (name, act) =>
      addEventListener(name, (next) => next.pointerId === event.pointerId && act(next), { signal: listening.signal });
    const finish = () => {
      listening.abort();
      this.ghost.hidden = true;
      this.dragging = this.holding = false;
    };
    on("pointermove", (next) => {
      const pixel = this.#pixel(next);
      moved ||= Math.hypot(pixel[0] - start[0], pixel[1] - start[1]) > DRAG_PIXELS;
      if (!moved || plot.solid || (event.pointerType === "touch" && !intent.holds && !plot.ranges)) return;
      if (intent.drag) {
        gesture ??= intent.drag();
        this.dragging = true;
        this.ghost.hidden = false;
        this.ghost.style.transform = `translate(${this.#inside(pixel).map((p) => `${p}px`)})`;
        this.#report(gesture, pixel, true);
      } else if (plot.ranges) {
        plot.zoom(1, undefined, [pixel[0] - before[0], pixel[1] - before[1]]);
      }
      before = pixel;
    });
    on("pointercancel", () => {
      finish();
      if (gesture) this.#report(gesture, before, false);
    });
    on("pointerup", (next) => {
      finish();
      if (gesture) this.#report(gesture, this.#pixel(next), false);
      else if (!moved && intent.click) this.#report(intent.click, start, false);
      else if (!moved && plot.solid && plot.spec.gesture && this.hovered) {
        plot.player.report({ ...plot.spec.gesture, at: this.hovered });
      }
    });
  }

  /** A pinch, or the wheel with Ctrl held, zooms; the wheel alone scrolls the page. */
  #wheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.plot.zoom(Math.exp(-clamp(event.deltaY, -40, 40) / 150), this.#pixel(event));
  }
}
