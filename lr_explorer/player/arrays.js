// A scene's numbers arrive once each, as base64, and are referred to as {"$": index}.

const TYPES = { f8: Float64Array, f4: Float32Array, u4: Uint32Array, u1: Uint8Array };

function decode({ dtype, shape, bdata }) {
  const text = atob(bdata);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return { data: new TYPES[dtype](bytes.buffer), shape };
}

/** The scene with each reference replaced by its {data, shape}. */
export function unpack({ scene, arrays }) {
  const decoded = arrays.map(decode);
  const walk = (value) => {
    if (value === null || typeof value !== "object") return value;
    if ("$" in value) return decoded[value.$];
    if (Array.isArray(value)) return value.map(walk);
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, walk(item)]));
  };
  return walk(scene);
}

/** A series that ends before the timeline does holds its last value. */
export const valueAt = ({ data }, step) => data[Math.min(step, data.length - 1)];

/** The two frames around a position on the timeline, and how far it is from the first to the second. */
export function framesAt(array, position) {
  const last = array.shape[0] - 1;
  const from = Math.min(Math.floor(position), last);
  return [from, Math.min(from + 1, last), from === last ? 0 : position - from];
}
