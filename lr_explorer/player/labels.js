// Labels sit beside what they name, inside the figure and clear of each other.

import { clamp } from "./dom.js";

const SIDES = [
  [1, -1],
  [1, 1],
  [-1, -1],
  [-1, 1],
  [0, -1],
  [0, 1],
  [1, 0],
  [-1, 0],
];
const GAPS = [9, 16, 34];
const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

export class Labels {
  constructor(box, earlier) {
    this.box = box;
    this.taken = [...(earlier?.taken ?? [])];
  }

  write(pen) {
    const { context, theme } = pen;
    const { left, top, width, height } = this.box;
    const inside = ({ point: [x, y] }) => x > left - 2 && x < left + width + 2 && y > top - 2 && y < top + height + 2;
    const labels = pen.labels.filter(inside);
    if (!labels.length) return;
    context.font = `600 ${theme.fontSize}px ${theme.fontFamily}`;
    context.textBaseline = "top";
    this.taken.push(...labels.map(({ point: [x, y] }) => ({ x: x - 5, y: y - 5, width: 10, height: 10 })));
    for (const { text, point, color } of labels) {
      const spot = this.#free(point, context.measureText(text).width, theme.fontSize + 2, pen.obstacles);
      if (!spot) continue;
      this.taken.push(spot);
      pen.style({ color: "paper", width: 3.5, opacity: 0.85 });
      context.strokeText(text, spot.x, spot.y + 1);
      pen.style({ color });
      context.fillText(text, spot.x, spot.y + 1);
    }
  }

  /** The nearest spot that covers no other label and, if there is one, no line either. */
  #free([x, y], width, height, obstacles) {
    const { box } = this;
    const spots = GAPS.flatMap((gap) =>
      SIDES.map(([across, down]) => ({
        x: clamp(x + across * gap + ((across - 1) * width) / 2, box.left + 2, box.left + box.width - width - 2),
        y: clamp(y + down * gap + ((down - 1) * height) / 2, box.top + 2, box.top + box.height - height - 2),
        width,
        height,
      })),
    ).filter((spot) => !this.taken.some((other) => overlap(spot, other)));
    const clear = (spot) => !obstacles.some(([a, b]) => overlap(spot, { x: a - 2, y: b - 2, width: 4, height: 4 }));
    return spots.slice(0, 2 * SIDES.length).find(clear) ?? spots[0];
  }
}
