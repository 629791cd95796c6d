// Saving a panel as a picture, just as it stands.

import { html } from "./dom.js";

const SCALE = 2;
const PAINT = [
  "fill",
  "stroke",
  "stroke-width",
  "stroke-dasharray",
  "opacity",
  "font",
  "text-anchor",
  "paint-order",
  "visibility",
];

async function load(source) {
  const image = html("img", { src: source });
  await image.decode();
  return image;
}

/** A PNG of a panel: `paint` draws its body, and its title and note are written above and below. */
function save({ element, body, header, note, player: { theme } }, paint, size = body.getBoundingClientRect()) {
  const line = theme.fontSize * 1.4;
  const canvas = html("canvas");
  const context = canvas.getContext("2d");
  const font = `${theme.fontSize}px ${theme.fontFamily}`;
  context.font = font;
  const notes = [""];
  for (const { segment } of new Intl.Segmenter(undefined, { granularity: "word" }).segment(note.textContent)) {
    if (context.measureText(notes.at(-1) + segment).width > size.width - 16) notes.push("");
    notes[notes.length - 1] += segment;
  }
  Object.assign(canvas, { width: size.width * SCALE, height: (size.height + (notes.length + 2) * line) * SCALE });
  context.scale(SCALE, SCALE);
  context.fillStyle = theme.color("paper");
  context.fillRect(0, 0, canvas.width, canvas.height);
  Object.assign(context, { font, fillStyle: theme.text });
  let left = 8;
  for (const part of header.querySelectorAll("h2, .lr-legend > span")) {
    for (const piece of part.childNodes) {
      context.fillStyle = getComputedStyle(piece instanceof Element ? piece : part).color;
      context.fillText(piece.textContent, left, line);
      left += context.measureText(piece.textContent).width;
    }
    left += theme.fontSize;
  }
  context.fillStyle = theme.text;
  notes.forEach((text, i) => context.fillText(text.trim(), 8, size.height + (i + 2.4) * line));
  context.translate(0, 1.5 * line);
  paint(context);
  html("a", { href: canvas.toDataURL("image/png"), download: `${element.dataset.panel}.png` }).click();
}

export async function savePlot(plot) {
  const { figure, layers, body } = plot;
  const [width, height] = [body.clientWidth, body.clientHeight];
  const axes = await load(await Plotly.toImage(figure, { format: "png", width, height, scale: SCALE }));
  save(plot, (context) => {
    const { box, shading } = layers;
    context.drawImage(axes, 0, 0, width, height);
    context.translate(box.left, box.top);
    context.rect(0, 0, box.width, box.height);
    context.clip();
    const place = ["left", "top", "width", "height"].map((side) => parseFloat(shading.style[side]));
    if (!layers.window.hidden) context.drawImage(shading, ...place);
    for (const canvas of [layers.still, layers.moving]) context.drawImage(canvas, 0, 0, box.width, box.height);
  });
}

export async function saveDrawing(sheet) {
  const drawing = [...sheet.body.querySelectorAll("svg")].find((found) => found.getBoundingClientRect().width);
  const copy = drawing.cloneNode(true);
  const copies = copy.querySelectorAll("*");
  drawing.querySelectorAll("*").forEach((element, i) => {
    const style = getComputedStyle(element);
    for (const name of PAINT) copies[i].style.setProperty(name, style.getPropertyValue(name));
  });
  const { width, height } = drawing.viewBox.baseVal;
  const image = await load(`data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`);
  save(sheet, (context) => context.drawImage(image, 0, 0, width, height), { width, height });
}
