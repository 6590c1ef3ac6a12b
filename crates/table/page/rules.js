// The rules, and the offer of them on a first visit. Their words are in index.html.

import { recall, remember } from "./memory.js";
import { Dialog } from "./ui/dialog.js";
import { button, byId, make } from "./ui/dom.js";

export function showRules() {
  new Dialog("rules").show("Rules", copyOf("rules-text"));
}

export function welcomeNewcomer() {
  if (recall("welcomed")) return;
  const dialog = new Dialog("welcome");
  dialog.element.addEventListener("close", () => remember("welcomed", true));
  const read = () => {
    dialog.close();
    showRules();
  };
  const buttons = [button("Read the rules", read, { className: "primary" }), button("Skip", () => dialog.close())];
  dialog.show("Welcome to Zugzwang", copyOf("welcome-text"), make("div.buttons", ...buttons));
}

/**
 * @param {string} id
 * @returns {Node}
 */
function copyOf(id) {
  return /** @type {HTMLTemplateElement} */ (byId(id)).content.cloneNode(true);
}
