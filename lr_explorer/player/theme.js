// The page's colours and type, read from CSS so that a canvas can use them.

const channelsOf = (color) =>
  color
    .match(/[\d.]+/g)
    .slice(0, 3)
    .map(Number);

/** `palette` adds roles to those of the style sheet, each as [light, dark]. */
export function readTheme(root, palette) {
  const text = getComputedStyle(root).color;
  const isDark = root.classList.toggle("lr-dark", channelsOf(text).reduce((a, b) => a + b) > 384);
  for (const [role, [light, dark]] of Object.entries(palette)) {
    root.style.setProperty(`--lr-${role}`, isDark ? dark : light);
  }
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
