// Strokes and shapes on one canvas, in the figure's pixels and the theme's colours.

const DASHES = { solid: [], dash: [8, 5], dot: [1, 5], dashdot: [10, 5, 1, 5] };
const corners = (count, reach, turn) =>
  Array.from({ length: count }, (_, i) => {
    const angle = turn + (2 * Math.PI * i) / count;
    const radius = Array.isArray(reach) ? reach[i % 2] : reach;
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
const SHAPES = {
  triangle: corners(3, 1.35, 0),
  nabla: corners(3, 1.35, Math.PI),
  square: corners(4, 1.25, Math.PI / 4),
  diamond: corners(4, 1.3, 0),
  pentagon: corners(5, 1.2, 0),
  hexagon: corners(6, 1.15, 0),
  star: corners(10, [1.5, 0.65], 0),
};

export const finite = ([x, y]) => Number.isFinite(x + y);

export class Pen {
  labels = [];
  obstacles = []; // pixels that a label had better not cover

  constructor(canvas, box, theme) {
    Object.assign(this, { box, theme, context: canvas.getContext("2d"), scale: theme.fontSize / 14 });
    const ratio = devicePixelRatio;
    const [width, height] = [Math.round(box.width * ratio), Math.round(box.height * ratio)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const [across, down] = [width / box.width, height / box.height];
    this.context.setTransform(across, 0, 0, down, -box.left * across, -box.top * down);
    this.context.lineJoin = this.context.lineCap = "round";
    this.clear();
  }

  clear() {
    const { left, top, width, height } = this.box;
    this.context.clearRect(left, top, width, height);
    this.labels = [];
    this.obstacles = [];
  }

  style({ color, width = 2, dash = "solid", opacity = 1 }) {
    const { context } = this;
    context.strokeStyle = context.fillStyle = this.theme.color(color);
    context.lineWidth = width * (width > 1 ? this.scale : 1);
    context.globalAlpha = opacity;
    context.setLineDash(DASHES[dash]);
  }

  /** Starts a line through the points, broken wherever one is missing. */
  trace(points) {
    const { context } = this;
    let joined = false;
    context.beginPath();
    for (const point of points) {
      if (finite(point)) context[joined ? "lineTo" : "moveTo"](point[0], point[1]);
      joined = finite(point);
    }
    return context;
  }

  arrowhead(from, to, size) {
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    if (!(length > 1)) return;
    const [dx, dy] = [0, 1].map((i) => ((to[i] - from[i]) / length) * Math.min(size * this.scale, length));
    const side = (turn) => [to[0] - dx + turn * dy, to[1] - dy - turn * dx];
    this.trace([to, side(0.42), side(-0.42), to]).fill();
    this.context.stroke();
  }

  /** Starts the outline of a marker. */
  shape(name, [x, y], size) {
    const radius = size * this.scale;
    if (name in SHAPES) {
      this.trace(SHAPES[name].map(([dx, dy]) => [x + dx * radius, y + dy * radius])).closePath();
    } else {
      this.context.beginPath();
      this.context.arc(x, y, radius, 0, 2 * Math.PI);
    }
    return this.context;
  }

  /** A marker with a rim of the page's colour, so that it stands clear of what it covers. */
  badge(name, point, size, color) {
    this.style({ color: "paper", width: 3 });
    this.shape(name, point, size).stroke();
    this.style({ color });
    this.context.fill();
  }

  avoid(points) {
    for (let i = 1; i < points.length && this.obstacles.length < 800; i++) {
      const [[x, y], [toX, toY]] = [points[i - 1], points[i]];
      const count = Math.min(80, Math.ceil(Math.hypot(toX - x, toY - y) / 8));
      for (let k = 0; k < count; k++) this.obstacles.push([x + ((toX - x) * k) / count, y + ((toY - y) * k) / count]);
    }
  }

  label(text, point, color) {
    if (text && point && finite(point)) this.labels.push({ text, point, color });
  }
}
