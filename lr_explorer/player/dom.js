// Building elements. Text always goes in as text, never as markup.

const SVG = "http://www.w3.org/2000/svg";

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS(SVG, tag), attributes, children);

const ICONS = {
  restart: "M4 3v10M13 3 7 8l6 5z",
  back: "M10.5 3 5.5 8l5 5",
  forward: "M5.5 3l5 5-5 5",
  end: "M12 3v10M3 3l6 5-6 5z",
  zoomIn: "M3 8h10M8 3v10",
  zoomOut: "M3 8h10",
  zoomReset: "M3 6V3h3M10 3h3v3M13 10v3h-3M6 13H3v-3",
  image: "M8 2v8M5 7l3 3 3-3M3 13.5h10",
};

export function iconButton(icon, label, onclick) {
  const picture = svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: ICONS[icon] }));
  return html("button", { type: "button", class: "lr-icon", "aria-label": label, title: label, onclick }, picture);
}

export const button = (label, onclick, kind = "") => html("button", { type: "button", class: kind, onclick }, label);

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

export const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
