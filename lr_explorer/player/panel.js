// What every panel has: a title, a few buttons, a body and a note.

import { html, iconButton, setText } from "./dom.js";

export class Panel {
  constructor(player, { id, type }) {
    this.player = player;
    this.title = html("h2");
    this.legend = html("span", { class: "lr-legend" });
    this.buttons = html("div", { class: "lr-buttons" });
    this.header = html("div", { class: "lr-header" }, this.title, this.legend, this.buttons);
    this.body = html("div", { class: "lr-body" });
    this.note = html("p", { class: "lr-note" });
    this.element = html("div", { class: `lr-panel lr-${type}`, role: "group" }, this.header, this.body, this.note);
    this.element.dataset.panel = id;
    this.element.style.setProperty("--area", id);
  }

  /** `actions` pairs the name of an icon with what it does. */
  head({ title, note, aside = "", color, legend = [] }, actions) {
    const { words } = this.player.scene;
    setText(this.title, title);
    // An `aside` tells how the run ends, so it waits for Reveal; it keeps its room meanwhile.
    this.note.replaceChildren(note, note && aside && " ", html("span", { class: "lr-answer" }, aside));
    this.legend.replaceChildren(
      ...legend.map(({ sign, text, color: role }) =>
        html("span", {}, html("span", { style: `color: var(--lr-${role})`, "aria-hidden": "true" }, sign), ` ${text}`),
      ),
    );
    this.title.style.color = color ? `var(--lr-${color})` : "";
    this.title.hidden = !title;
    this.note.hidden = !note && !aside;
    if (title) this.element.setAttribute("aria-label", title);
    const labels = actions.map(([icon]) => words[icon]).join();
    if (labels !== this.labels) {
      this.buttons.replaceChildren(...actions.map(([icon, act]) => iconButton(icon, words[icon], act)));
    }
    this.labels = labels;
  }

  destroy() {
    this.element.remove();
  }
}
