// A still Plotly figure with marks drawn over it.

import { cameraOf, cameraStamp, viewOf } from "./axes.js";
import { clamp, html } from "./dom.js";
import { savePlot } from "./image.js";
import { Layers } from "./layers.js";
import { Panel } from "./panel.js";
import { Pointer } from "./pointer.js";

const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  scrollZoom: false,
  doubleClick: false,
  plotGlPixelRatio: clamp(devicePixelRatio, 1, 2),
};
const AXES = ["xaxis", "yaxis"];
const MAX_ZOOM = 1e4;
const RESIZE_MS = 50;

// A figure outlives its panel, because Plotly changes one faster than it makes one, and WebGL is slow to start.
const figures = new Map();

function figureFor({ id, figure }) {
  const name = `${id} ${"scene" in figure.layout}`;
  if (!figures.has(name)) figures.set(name, html("div", { class: "lr-figure", "aria-hidden": "true" }));
  return figures.get(name);
}

/** Axes to a fixed scale show more, by up to `stretch` times, rather than leave part of the panel empty. */
function widest({ xaxis, yaxis, width, height, margin }, stretch = 1) {
  const ranges = [xaxis.range, yaxis.range];
  if (!yaxis.scaleratio) return ranges;
  const [across, down] = ranges.map(([low, high]) => high - low);
  const spare = ((width - margin.l - margin.r) / (height - margin.t - margin.b)) * ((down * yaxis.scaleratio) / across);
  return ranges.map(([low, high], i) => {
    const more = ((clamp(i ? 1 / spare : spare, 1, stretch) - 1) * (high - low)) / 2 || 0;
    return [low - more, high + more];
  });
}

export class Plot extends Panel {
  #drawn = Promise.resolve();

  constructor(player, spec) {
    super(player, spec);
    this.figure = this.body.appendChild(figureFor(spec));
    this.layers = new Layers(this.body);
    this.pointer = new Pointer(this);
    this.resizes = new ResizeObserver(() => this.#resized());
    this.resizes.observe(this.body);
  }

  /** A scene that is on its way would replace whatever was drawn now. */
  #resized() {
    clearTimeout(this.later);
    if (this.player.waiting()) this.later = setTimeout(() => this.#resized(), RESIZE_MS);
    else if (this.view && this.#figureKey() !== this.figure.key) this.render();
  }

  update(spec) {
    if (spec.zoomKey !== this.spec?.zoomKey) this.ranges = null; // a zoom means nothing on other axes
    // Axes hold still under a drag, or the place pointed at would move as it is pointed at.
    if (this.pointer.dragging && spec.key !== this.spec.key && !this.solid) {
      this.spec = { ...spec, figure: this.spec.figure, key: this.spec.key };
    } else {
      this.spec = spec;
    }
    this.solid = "scene" in spec.figure.layout;
    this.head(spec, [
      ["zoomIn", () => this.zoom(1.6)],
      ["zoomOut", () => this.zoom(1 / 1.6)],
      ["zoomReset", () => this.resetZoom()],
      ["image", () => savePlot(this)],
    ]);
  }

  /** Plotly is asked only when the figure itself has changed; the marks are always laid out again. */
  render() {
    this.#drawn = this.#drawn.catch(reportError).then(async () => {
      if (!this.element.isConnected) return;
      const key = this.#figureKey();
      if (key !== this.figure.key) await this.#react();
      this.figure.key = key;
      if (this.solid && !this.watch) this.#follow();
      this.#place();
    });
    return this.#drawn;
  }

  #figureKey() {
    const { text, fontSize } = this.player.theme;
    return [this.spec.key, this.body.clientWidth, this.body.clientHeight, text, fontSize, this.ranges].join();
  }

  async #react() {
    const { data, layout } = structuredClone(this.spec.figure);
    const { text, fontSize, fontFamily } = this.player.theme;
    Object.assign(layout, {
      width: Math.max(this.body.clientWidth, 80),
      height: Math.max(this.body.clientHeight, 80),
      font: { color: text, size: fontSize, family: fontFamily },
    });
    for (const side of "lrtb") layout.margin[side] *= fontSize / 14;
    if (this.solid) {
      layout.scene.camera = this.nextCamera ?? cameraOf(this.figure) ?? layout.scene.camera;
      for (const name of [...AXES, "zaxis"]) layout.scene[name].title.font = { size: fontSize };
      this.nextCamera = null;
    } else {
      this.figure.home = widest(layout, this.spec.stretch);
      AXES.forEach((name, i) => {
        layout[name].range = (this.ranges ?? this.figure.home)[i].slice();
        layout[name].automargin ||= Boolean(this.ranges); // a zoom lengthens the ticks' numbers
        layout[name].title.font = { size: fontSize };
      });
    }
    await Plotly.react(this.figure, data, layout, { ...CONFIG, staticPlot: !this.solid });
    if (this.solid) await new Promise(requestAnimationFrame); // the camera's matrices follow a frame later
  }

  /** Keeps the marks with the camera, and notes where on the surface the pointer is. */
  #follow() {
    this.figure.removeAllListeners("plotly_hover").removeAllListeners("plotly_unhover");
    this.figure.on("plotly_hover", ({ points }) => (this.pointer.hovered = [points[0].x, points[0].y]));
    this.figure.on("plotly_unhover", () => (this.pointer.hovered = null));
    const look = () => {
      if (!this.element.isConnected) return;
      if (this.view && cameraStamp(this.figure) !== this.stamp) this.#place();
      this.watch = requestAnimationFrame(look);
    };
    look();
  }

  #place() {
    this.view = viewOf(this.figure);
    this.stamp = cameraStamp(this.figure);
    if (!this.view) return;
    this.layers.lay(this.spec.marks, this.view, this.player.theme, this.player.concealed);
    this.pointer.lay();
    this.draw(this.player.timeline);
  }

  draw(timeline) {
    if (!this.view) return;
    this.layers.draw(timeline);
    this.pointer.draw(timeline);
  }

  /** Zoom about a pixel, by default the middle, and then shift by `pan` pixels. The first view is the widest. */
  zoom(factor, about, pan = [0, 0]) {
    if (!this.view) return;
    if (this.solid) {
      const camera = cameraOf(this.figure);
      for (const name of "xyz") camera.eye[name] /= Math.sqrt(factor);
      this.#moveCamera(camera);
      return;
    }
    const { box, x, y } = this.view;
    const centre = about ?? [box.left + box.width / 2, box.top + box.height / 2];
    const ranges = [x, y].map((axis, i) => {
      const [low, high] = this.figure.home[i];
      const [from, to] = this.figure.layout[AXES[i]].range;
      const span = clamp((to - from) / factor, (high - low) / MAX_ZOOM, high - low);
      const share = (axis.linear(centre[i]) - from) / (to - from);
      const start = clamp(axis.linear(centre[i] - pan[i]) - share * span, low, high - span);
      return { range: [start, start + span], whole: span === high - low };
    });
    this.ranges = ranges.every(({ whole }) => whole) ? null : ranges.map(({ range }) => range);
    this.render();
  }

  resetZoom() {
    this.ranges = null;
    if (this.solid) this.#moveCamera(structuredClone(this.spec.figure.layout.scene.camera));
    else this.render();
  }

  #moveCamera(camera) {
    this.nextCamera = camera;
    this.figure.key = null;
    this.render();
  }

  destroy() {
    clearTimeout(this.later);
    this.resizes.disconnect();
    if (this.figure.parentElement === this.body) this.figure.remove();
    super.destroy();
  }
}
