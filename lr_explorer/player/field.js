// Marks made of a weighted sum: fixed profiles sent once, weights for each step, and a ramp from Python to read
// the sum through.

import { framesAt } from "./arrays.js";
import { clamp } from "./dom.js";

function weightsAt(weights, position) {
  const [from, to, share] = framesAt(weights, position);
  const count = weights.shape[1];
  const at = (frame, term) => weights.data[frame * count + term];
  return Array.from({ length: count }, (_, term) => at(from, term) * (1 - share) + at(to, term) * share);
}

/** Term t adds weight × down[t][row] × across[t][column] to each cell. */
function sum({ across, down, weights }, position, cells) {
  const [columns, rows] = [across.shape[1], down.shape[1]];
  cells.fill(0);
  weightsAt(weights, position).forEach((weight, term) => {
    const profile = across.data.subarray(term * columns);
    for (let row = 0; row < rows; row++) {
      const factor = weight * down.data[term * rows + row];
      for (let column = 0, cell = row * columns; column < columns; column++) cells[cell++] += factor * profile[column];
    }
  });
  return cells;
}

/** Where a sum falls in the ramp, which runs evenly from -reach to reach. */
const rampIndex = ({ ramp, reach }, value) => clamp((value / reach + 1) / 2 || 0, 0, 1) * (ramp.data.length - 1);

/** The ramp as pixels: the first colour at 0, clear at one half, the second at 1. */
function palette(mark, theme) {
  const ends = mark.colors.map(theme.channels);
  const bytes = Array.from(mark.ramp.data, (share) => [...ends[Math.round(share)], Math.abs(2 * share - 1) * 80]);
  return new Uint32Array(Uint8ClampedArray.from(bytes.flat()).buffer);
}

/** The segments along which the cells cross a level, by marching squares. */
function crossings(cells, xs, ys, level) {
  const columns = xs.length;
  const segments = [];
  for (let row = 0; row + 1 < ys.length; row++) {
    for (let column = 0; column + 1 < columns; column++) {
      const cell = row * columns + column;
      const above = cells[cell] > level;
      const same = (other) => cells[other] > level === above;
      if (same(cell + 1) && same(cell + columns) && same(cell + columns + 1)) continue;
      const corners = [
        [column, row],
        [column + 1, row],
        [column + 1, row + 1],
        [column, row + 1],
      ];
      const found = corners.flatMap(([i, j], side) => {
        const [k, l] = corners[(side + 1) % 4];
        const [a, b] = [cells[j * columns + i] - level, cells[l * columns + k] - level];
        const share = a / (a - b);
        return a > 0 === b > 0 ? [] : [[xs[i] + (xs[k] - xs[i]) * share, ys[j] + (ys[l] - ys[j]) * share]];
      });
      for (let i = 0; i < found.length; i += 2) segments.push(found[i], found[i + 1], [NaN, NaN]);
    }
  }
  return segments;
}

const spread = (axis, [low, high], count) =>
  Array.from({ length: count }, (_, i) => axis.pixel(low + ((high - low) * i) / (count - 1)));

/** Shading, and the line where the sum equals `level`. Rows run from the top down. */
export function field(mark, { view, theme, window, shading, concealed }) {
  const [columns, rows] = [mark.across.shape[1], mark.down.shape[1]];
  const [xs, ys] = [spread(view.x, mark.x, columns), spread(view.y, mark.y, rows).reverse()];
  const [across, down] = [xs[1] - xs[0], ys[1] - ys[0]];
  window.hidden = false;
  Object.assign(shading, { width: columns, height: rows });
  Object.assign(shading.style, {
    left: `${xs[0] - across / 2 - view.box.left}px`,
    top: `${ys[0] - down / 2 - view.box.top}px`,
    width: `${across * columns}px`,
    height: `${down * rows}px`,
  });
  const cells = new Float64Array(columns * rows);
  const image = new ImageData(columns, rows);
  const [pixels, colors] = [new Uint32Array(image.data.buffer), palette(mark, theme)];
  const outline = (pen, style) => {
    pen.style(style);
    pen.trace(crossings(cells, xs, ys, mark.level)).stroke();
  };
  return {
    still(pen) {
      if (concealed) return;
      sum(mark, Infinity, cells);
      outline(pen, { ...mark, width: 1.5, opacity: 0.35 });
    },
    moving(pen, { position }) {
      sum(mark, position, cells);
      for (let i = 0; i < cells.length; i++) pixels[i] = colors[Math.round(rampIndex(mark, cells[i]))];
      shading.getContext("2d").putImageData(image, 0, 0);
      outline(pen, mark);
    },
  };
}

/** One row of cells, drawn as heights read from the ramp. */
export function curve(mark, { view, concealed }) {
  const xs = spread(view.x, mark.x, mark.across.shape[1]);
  const cells = new Float64Array(xs.length);
  const height = (value) => {
    const [from, to, share] = framesAt(mark.ramp, rampIndex(mark, value));
    return view.y.pixel(mark.ramp.data[from] * (1 - share) + mark.ramp.data[to] * share);
  };
  const paint = (pen, position, style) => {
    sum(mark, position, cells);
    pen.style(style);
    pen.trace(xs.map((x, i) => [x, height(cells[i])])).stroke();
  };
  return {
    still: (pen) => concealed || paint(pen, Infinity, { ...mark, width: 1.5, opacity: 0.35 }),
    moving: (pen, { position }) => paint(pen, position, mark),
  };
}
