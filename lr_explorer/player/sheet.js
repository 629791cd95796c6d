// A panel of text or SVG: a tree of elements in which some leaves follow the step.

import { valueAt } from "./arrays.js";
import { clamp, html, setText, svg } from "./dom.js";
import { saveDrawing } from "./image.js";
import { Panel } from "./panel.js";

const STATES = ["later", "now", "done"];

/** Numbers keep one width, so that digits stay in place while they change. */
export function format(value, digits) {
  if (Number.isNaN(value)) return "–";
  const size = Math.abs(value);
  if (size === Infinity) return value < 0 ? "< −1e308" : "> 1e308";
  const plain = digits < 3 ? size < 1e9 : size === 0 || (size >= 10 ** (1 - digits) && size < 1e4);
  if (digits === 0 && plain) return value.toLocaleString("en").replace("-", "−");
  const text = plain ? size.toFixed(digits) : size.toExponential(Math.max(2, digits - 2)).replace("+", "");
  return (value < 0 ? `-${text}` : text).replaceAll("-", "−");
}

/** In a table that scrolls with the step, row `offset` of `size` shows this step. */
function stepOf({ row }, step) {
  if (!row) return step;
  const [offset, size, count] = row;
  return clamp(step - (size >> 1), 0, Math.max(0, count - size)) + offset;
}

export class Sheet extends Panel {
  update(spec) {
    const drawing = spec.tree.some((node) => node.tag === "svg");
    this.head(spec, drawing ? [["image", () => saveDrawing(this)]] : []);
    this.followers = [];
    this.shown = null;
    this.body.replaceChildren(...spec.tree.map((node) => this.#build(node, html)));
    this.body.tabIndex = 0; // it may scroll
  }

  #build(node, make) {
    if (typeof node === "string") return node;
    if (node.tag === "svg") make = svg;
    const element = make(node.tag, node.attributes, ...node.children.map((child) => this.#build(child, make)));
    const follow = (show) => this.followers.push(show);
    if (node.values) {
      const text = element.appendChild(document.createTextNode(""));
      follow((step) => {
        const at = stepOf(node, step);
        const value = node.row && at >= node.values.data.length ? NaN : valueAt(node.values, at);
        const shown = node.choices ? node.choices[value] : format(value, node.digits);
        setText(text, node.brackets && value < 0 ? `(${shown})` : shown);
      });
    } else if (node.states || node.row) {
      follow((step) => {
        const state = STATES[node.states ? valueAt(node.states, step) : 1 + Math.sign(step - stepOf(node, step))];
        if (element.dataset.state !== state) element.dataset.state = state;
      });
    }
    return element;
  }

  draw({ step }) {
    if (step === this.shown) return;
    this.shown = step;
    for (const show of this.followers) show(step);
  }
}
