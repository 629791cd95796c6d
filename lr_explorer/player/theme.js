// The page's colours and type, read from CSS so that a canvas can use them.

const channelsOf = (color) =>
  color
    .match(/[\d.]+/g)
    .slice(0, 3)
    .map(Number);

export function readTheme(root) {
  const text = getComputedStyle(root).color;
  root.classList.toggle("lr-dark", channelsOf(text).reduce((a, b) => a + b) > 384);
  const style = getComputedStyle(root);
  const known = { ink: text };
  const color = (role) => (known[role] ??= style.getPropertyValue(`--lr-${role}`).trim());
  return {
    text,
    color,
    channels: (role) => channelsOf(color(role)),
    fontSize: parseFloat(style.fontSize),
    fontFamily: style.fontFamily,
  };
}
