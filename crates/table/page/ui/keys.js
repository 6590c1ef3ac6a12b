// Keyboard shortcuts. A button names its keys in `aria-keyshortcuts`, and a key presses the button that is on show.
// So no key can do what the screen does not offer, or reach a game that is not being looked at.

import { byId } from "./dom.js";

/** @import { Rank } from "../types.js" */

/**
 * @param {Rank} rank
 * @returns {string}
 */
export function keysOf(rank) {
  return rank === "10" ? "T 0" : rank;
}

export function listenForShortcuts() {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const isTyping = event.target instanceof Element && event.target.matches("input, select");
    if (isTyping) return;

    const topmost = [...document.querySelectorAll("dialog")].findLast((dialog) => dialog.open) ?? byId("screen");
    const key = event.key.toUpperCase();
    for (const button of topmost.querySelectorAll("button")) {
      const hasKey = button.ariaKeyShortcuts?.toUpperCase().split(" ").includes(key);
      if (!hasKey || button.disabled || button.closest("[hidden]")) continue;
      event.preventDefault();
      button.click();
      return;
    }
  });
}
