// Windows over the page. On a phone they rise from the bottom, within reach of a thumb.

import { button, make, makeWith } from "./dom.js";
import { settle } from "./taps.js";

/** @import { Child } from "./dom.js" */

export class Dialog {
  #heading = makeWith("h2", { tabIndex: -1 });
  body = make("div.dialog-body");

  /**
   * Opens an empty window.
   * @param {string} className
   */
  constructor(className) {
    const head = make("div.dialog-head.row", this.#heading, this.button("Close"));
    this.element = makeWith("dialog", { className }, head, this.body);
    this.element.addEventListener("close", () => this.element.remove());
    this.element.addEventListener("click", (event) => {
      const isOnBackdrop = event.target === this.element;
      if (isOnBackdrop) this.close();
    });
    document.body.append(this.element);
    this.element.showModal();
  }

  /**
   * Shows this in place of what was there, from its top.
   * @param {string} title
   * @param {...Child} content
   */
  show(title, ...content) {
    settle();
    this.element.ariaLabel = title;
    this.#heading.textContent = title;
    this.body.replaceChildren(make("div.stack", ...content));
    this.#heading.focus();
    this.element.scrollTop = 0;
  }

  /**
   * A button that closes this window, and then does its work.
   * @param {Child} label
   * @param {() => void} [onPress]
   * @param {Partial<HTMLButtonElement>} [properties]
   * @returns {HTMLButtonElement}
   */
  button(label, onPress, properties) {
    const press = () => {
      this.close();
      onPress?.();
    };
    return button(label, press, properties);
  }

  close() {
    settle();
    this.element.close();
  }
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * Asks before something that cannot be undone.
 * @param {{title: string, warning: string, action: string}} words
 * @param {() => void} onConfirm
 */
export function confirmFirst({ title, warning, action }, onConfirm) {
  const dialog = new Dialog("confirm");
  const buttons = [dialog.button(action, onConfirm, { className: "primary" }), dialog.button("Cancel")];
  dialog.show(title, make("p", warning), make("div.buttons", ...buttons));
}
