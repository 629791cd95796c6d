// Paths, lines, points and highlights. `at` has the shape (frames, points, dimensions); a path's, (steps, dimensions).

import { framesAt, valueAt } from "./arrays.js";
import { finite } from "./pen.js";

const TRAIL_PIXELS = 5000; // of a path that bounces for ever, only the latest stretch is drawn strong
const CROWD = 1500; // beyond this many, markers are too small for their shape to show

const between = (a, b, share) =>
  share && finite(b) ? [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share] : a;
const distance = (a, b) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);

function frame({ data, shape }, view, index = 0) {
  const [count, size] = shape.slice(-2);
  return Array.from({ length: count }, (_, i) => view.project(data, (index * count + i) * size));
}

/** The pixels of a mark at this moment: between two frames, unless the mark jumps. */
export function pixels(mark, view, { position, step }) {
  const [from, to, share] = framesAt(mark.at, mark.jumps ? step : position);
  const first = frame(mark.at, view, from);
  if (!share) return first;
  return frame(mark.at, view, to).map((point, i) => between(first[i], point, share));
}

/** A mark with one frame is drawn once. */
function framed(mark, view, paint) {
  if (mark.at.shape[0] === 1 && !mark.above) return { still: (pen) => paint(pen, frame(mark.at, view)) };
  return { moving: (pen, moment) => paint(pen, pixels(mark, view, moment)) };
}

export const line = (mark, { view }) =>
  framed(mark, view, (pen, all) => {
    if (mark.fill) {
      pen.style({ color: mark.color, opacity: mark.fill });
      pen.trace(all).fill();
    }
    pen.style(mark);
    if (mark.pairs) {
      for (let i = 0; i < all.length; i += 2) {
        pen.trace([all[i], all[i + 1]]).stroke();
        if (mark.arrow) pen.arrowhead(all[i], all[i + 1], 4 + 2.5 * mark.width);
      }
    } else if (mark.width) {
      pen.trace(all).stroke();
    }
    if (!mark.fill && all.length < 200) pen.avoid(all);
    pen.label(mark.label, all[Math.round((all.length - 1) * (mark.labelAt ?? 1))], mark.color);
  });

export const points = (mark, { view }) =>
  framed(mark, view, (pen, all) => {
    const shown = all.filter(finite);
    pen.style(mark);
    if (mark.badge) for (const point of shown) pen.badge(mark.shape, point, mark.size, mark.color);
    else if (mark.size)
      for (const point of shown) pen.shape(mark.shape, point, mark.size)[mark.hollow ? "stroke" : "fill"]();
    pen.label(mark.label, shown[0], mark.color);
  });

/** Rings round some of the points: `bits` holds the distinct choices, and `rows` says which one each step makes. */
export function highlight(mark, { view }) {
  const all = frame(mark.at, view);
  const width = mark.bits.shape[1];
  const crowded = all.length > CROWD;
  return {
    moving(pen, { step }) {
      const row = valueAt(mark.rows, step) * width;
      pen.style(mark);
      all.forEach((point, i) => {
        if (!(mark.bits.data[row + (i >> 3)] & (128 >> (i & 7)))) return;
        if (crowded) pen.context.fillRect(Math.round(point[0]) - 1, Math.round(point[1]) - 1, 2, 2);
        else pen.shape("circle", point, mark.size).stroke();
      });
    },
  };
}

/** Faint from end to end, and strong as far as the run has come. */
export function path(mark, { view, concealed }) {
  const all = frame(mark.at, view);
  return {
    still(pen) {
      if (!concealed) {
        const seen = new Set();
        pen.style({ ...mark, dash: "solid", width: all.length > 1000 ? 1 : 1.5, opacity: 0.45 });
        const stroke = (part) => {
          pen.trace(part).stroke();
          pen.avoid(part);
        };
        let stretch = [all[0]];
        for (const point of all) {
          const from = stretch.at(-1);
          if (distance(from, point) < 1) continue;
          const segment = [...from, ...point].map((pixel) => Math.round(pixel / 2)).join();
          const repeated = seen.has(segment);
          seen.add(segment);
          if (!repeated) stretch.push(point);
          if (repeated || stretch.length > 40) {
            stroke(stretch);
            stretch = [point];
          }
        }
        stroke(stretch);
      }
      pen.label(mark.label, all[Math.round((all.length - 1) * (concealed ? 0 : mark.labelAt))], mark.color);
    },
    moving(pen, { position }) {
      const [from, to, share] = framesAt(mark.at, position);
      const head = between(all[from], all[to], share);
      const trail = [head];
      for (let k = from, ink = 0; k >= 0 && ink < TRAIL_PIXELS; k--) {
        const length = distance(trail.at(-1), all[k]);
        if (length < 1.5 && k > 0) continue;
        ink += Math.min(length, 1000) || 0;
        trail.push(all[k]);
      }
      trail.reverse();
      pen.style(mark);
      for (let i = 0; i < trail.length; i += 40) pen.trace(trail.slice(i, i + 41)).stroke();
      if (mark.dots) {
        trail.forEach((point, i) => {
          if (i + 1 < trail.length && distance(point, trail[i + 1]) > 9) pen.shape(mark.shape, point, 3).fill();
        });
      }
      if (finite(head)) pen.badge(mark.shape, head, mark.size, mark.color);
    },
  };
}
