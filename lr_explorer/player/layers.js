// The canvases over a figure: shading below, then what never moves, then what moves each frame.

import { html } from "./dom.js";
import { curve, field } from "./field.js";
import { Labels } from "./labels.js";
import { highlight, line, path, points } from "./marks.js";
import { Pen } from "./pen.js";

// Each takes (mark, stage) and returns {still(pen), moving(pen, timeline)}, either of which may be missing.
const KINDS = { path, line, points, highlight, field, curve };

export class Layers {
  constructor(parent) {
    const canvas = (name) => html("canvas", { class: `lr-${name}`, "aria-hidden": "true" });
    [this.shading, this.still, this.moving] = ["shading", "still", "moving"].map(canvas);
    this.window = html("div", { class: "lr-window" }, this.shading);
    parent.append(this.window, this.still, this.moving);
  }

  lay(marks, view, theme, concealed) {
    const { left, top, width, height } = (this.box = view.box);
    const place = { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` };
    for (const element of [this.window, this.still, this.moving]) Object.assign(element.style, place);
    this.window.hidden = true;
    const stage = { view, theme, concealed, window: this.window, shading: this.shading };
    const shown = marks.filter((mark) => !(concealed && mark.answer));
    this.painters = shown.map((mark) => KINDS[mark.kind](mark, stage));
    const pen = new Pen(this.still, view.box, theme);
    for (const painter of this.painters) painter.still?.(pen);
    this.labels = new Labels(view.box);
    this.labels.write(pen);
    this.pen = new Pen(this.moving, view.box, theme);
    this.shown = null;
  }

  draw({ position, step }) {
    const moment = `${position} ${step}`;
    if (moment === this.shown) return;
    this.shown = moment;
    this.pen.clear();
    for (const painter of this.painters) painter.moving?.(this.pen, { position, step });
    new Labels(this.box, this.labels).write(this.pen);
  }
}
