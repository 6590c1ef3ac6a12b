// The rules, and the offer of them on a first visit. Their words are in index.html.

import { recall, remember } from "./memory.js";
import { Dialog } from "./ui/dialog.js";
import { byId, make } from "./ui/dom.js";

export function showRules() {
  new Dialog("rules").show("Rules", copyOf("rules-text"));
}

export function welcomeNewcomer() {
  if (recall("welcomed")) return;
  const dialog = new Dialog("welcome");
  dialog.element.addEventListener("close", () => remember("welcomed", true));
  const buttons = [dialog.button("Read the rules", showRules, { className: "primary" }), dialog.button("Skip")];
  dialog.show("Welcome to Zugzwang", copyOf("welcome-text"), make("div.buttons", ...buttons));
}

/**
 * @param {string} id
 * @returns {Node}
 */
function copyOf(id) {
  return /** @type {HTMLTemplateElement} */ (byId(id)).content.cloneNode(true);
}
