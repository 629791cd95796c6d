// From data to pixels. This is the only module that reads Plotly's private fields.

const FAR = 20000; // a canvas draws nothing sensible beyond this many pixels

function axis({ range: [low, high], type, _offset: offset, _length: length }, upward) {
  const scale = ((upward ? -1 : 1) * length) / (high - low);
  const origin = upward ? offset + length : offset;
  const log = type === "log";
  const linear = (pixel) => low + (pixel - origin) / scale;
  return {
    pixel: (value) => origin + ((log ? Math.log10(value) : value) - low) * scale,
    value: (pixel) => (log ? 10 ** linear(pixel) : linear(pixel)),
    linear,
  };
}

function near(x, y) {
  const excess = Math.max(Math.abs(x), Math.abs(y)) / FAR;
  return excess > 1 ? [x / excess, y / excess] : [x, y];
}

function flat({ xaxis, yaxis }) {
  const [x, y] = [axis(xaxis, false), axis(yaxis, true)];
  return {
    x,
    y,
    box: { left: xaxis._offset, top: yaxis._offset, width: xaxis._length, height: yaxis._length },
    project: (data, at) => near(x.pixel(data[at]), y.pixel(data[at + 1])),
  };
}

const times = (m, v) => [0, 1, 2, 3].map((i) => m[i] * v[0] + m[4 + i] * v[1] + m[8 + i] * v[2] + m[12 + i] * v[3]);

function solid({ scene: { _scene: scene }, _size: { l: left, t: top, w: width, h: height } }) {
  const { model, view, projection } = scene.glplot.cameraParams;
  const [a, b, c, d] = [...scene.dataScale, 1].map((scale, i) =>
    times(
      projection,
      times(
        view,
        times(
          model,
          [0, 1, 2, 3].map((j) => (i === j ? scale : 0)),
        ),
      ),
    ),
  );
  return {
    box: { left, top, width, height },
    project(data, at) {
      const clip = (i) => a[i] * data[at] + b[i] * data[at + 1] + c[i] * data[at + 2] + d[i];
      const depth = clip(3) > 0 ? clip(3) : NaN; // behind the camera
      return near(left + (width * (1 + clip(0) / depth)) / 2, top + (height * (1 - clip(1) / depth)) / 2);
    },
  };
}

const sceneOf = (figure) => figure._fullLayout?.scene?._scene;

/** The figure's projection, or null where a 3-D figure could not be drawn (a browser without WebGL). */
export function viewOf(figure) {
  if (!figure._fullLayout.scene) return flat(figure._fullLayout);
  return sceneOf(figure)?.glplot ? solid(figure._fullLayout) : null;
}

export const cameraOf = (figure) => (sceneOf(figure)?.glplot ? sceneOf(figure).getCamera() : null);

/** Changes whenever a 3-D figure is drawn from another place. */
export function cameraStamp(figure) {
  const matrices = sceneOf(figure)?.glplot?.cameraParams;
  return matrices ? [matrices.model, matrices.view, matrices.projection].join() : "";
}
