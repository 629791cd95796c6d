// The row of buttons that moves the timeline, and the keys that do the same.

import { button, html, iconButton, setText } from "./dom.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4];
const TYPING = "input:not(.lr-scrub, [type=checkbox], [type=radio]), textarea, select, [role=combobox], [role=dialog]";
const USES_ARROWS = "input[type=radio], [role=radio], [role=slider], [role=tab], [role=menu], [role=grid], canvas";
const USES_SPACE = "button, summary, input[type=checkbox], input[type=radio], [role=radio], [role=button]";

export class Transport {
  constructor(timeline, words) {
    this.timeline = timeline;
    this.words = words;
    const move = (by) => () => timeline.seek(timeline.step + by, { glide: true });
    this.moves = { ArrowRight: move(1), ArrowLeft: move(-1), PageDown: move(1), PageUp: move(-1) };
    this.playButton = button(words.play, () => timeline.toggle(), "lr-play");
    this.scrub = html("input", {
      type: "range",
      class: "lr-scrub",
      min: 0,
      step: 1,
      "aria-label": words.iteration,
      oninput: () => timeline.seek(this.scrub.valueAsNumber),
    });
    this.count = html("span", { class: "lr-count" });
    const speed = html(
      "select",
      { "aria-label": words.speed, title: words.speed, onchange: () => (timeline.speed = Number(speed.value)) },
      ...SPEEDS.map((value) => html("option", { value }, `${value}×`)),
    );
    speed.value = timeline.speed;
    this.element = html(
      "div",
      { class: "lr-transport" },
      iconButton("restart", words.restart, () => timeline.seek(0)),
      iconButton("back", words.back, move(-1)),
      this.playButton,
      iconButton("forward", words.forward, move(1)),
      iconButton("end", words.end, () => timeline.seek(timeline.last)),
      this.scrub,
      this.count,
      speed,
    );
  }

  /** While answers are hidden, so is the number of steps that the run took. */
  draw(concealed) {
    const { step, last, playing } = this.timeline;
    const count = (at) => this.words.count.replace("{step}", at).replace("{last}", concealed ? "?" : last);
    if (this.shownLast !== last) {
      this.scrub.max = this.shownLast = last;
      for (const control of this.element.querySelectorAll("button, input")) control.disabled = last === 0;
      this.count.style.minWidth = `${count(last).length}ch`;
    }
    if (this.scrub.valueAsNumber !== step) this.scrub.value = step;
    setText(this.count, count(step));
    setText(this.playButton, playing ? this.words.pause : this.words.play);
  }

  /** Keys work from anywhere on the page, unless the focused control has its own use for them. */
  key(event) {
    const { key, target } = event;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const clicker = key.startsWith("Page");
    if (target.closest(TYPING) && !(clicker && target.closest(".lr-player"))) return;
    if (key === " " && !target.closest(USES_SPACE)) this.timeline.toggle();
    else if (key in this.moves && (clicker || !target.closest(USES_ARROWS))) this.moves[key]();
    else return;
    event.preventDefault();
  }
}
