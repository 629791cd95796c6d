// The sidebar's links to the other pages.

const LINK = ".st-key-pages a";
const STALE = '[data-stale="true"]';
const PHONE = "(max-width: 768px)";
let waiting = 0;

/** A link that Python has yet to renew carries old settings, so a click on it is held until it has. */
function follow(event) {
  const link = event.target.closest(LINK);
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  cancelAnimationFrame(waiting);
  if (link.closest(STALE)) {
    event.preventDefault();
    event.stopPropagation();
    const place = [...document.querySelectorAll(LINK)].indexOf(link);
    waiting = requestAnimationFrame(() => document.querySelectorAll(LINK)[place]?.click());
  } else if (matchMedia(PHONE).matches) {
    // On a phone the sidebar would cover the page that was asked for.
    setTimeout(() => document.querySelector('[data-testid="stSidebarCollapseButton"] button')?.click());
  }
}

export const watchLinks = () => addEventListener("click", follow, true);
