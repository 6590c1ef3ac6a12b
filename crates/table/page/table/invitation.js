// The links to a table: the one for everybody, with its QR code, and the private one to this device's seats.

import { button, make, makeWith } from "../ui/dom.js";

/** @import { TableState } from "../types.js" */

const ONLY_HERE = "This link works only on this computer. To let phones on your network join, start the table with ";

/**
 * @param {TableState} state
 * @returns {HTMLElement}
 */
export function invitation({ id, invitation: { url, shareable } }) {
  const qrCode = makeWith("img", { className: "qr-code", src: `api/tables/${id}/qr.svg`, alt: "The link as a QR code" });
  const advice = shareable
    ? make("p", "Friends scan the code or open the link. Anyone who has it can watch, or take an open seat.")
    : make("p.warning", ONLY_HERE, make("code", "zugzwang play --host 0.0.0.0"));
  return make("div.invitation.row", shareable && qrCode, make("div.stack", advice, linkToCopy(url, "The table's link")));
}

/**
 * @param {TableState} state
 * @param {string[]} tokens
 * @returns {HTMLElement}
 */
export function seatLink(state, tokens) {
  const link = linkToCopy(`${state.invitation.url}&seat=${tokens.join(",")}`, "Your seat's link");
  const note = make("p.aside", "Open this link there, once. Keep it to yourself: whoever opens it takes your seat.");
  return make("details", make("summary", "Move your seat to another device"), note, link);
}

/**
 * @param {string} url
 * @param {string} label
 * @returns {HTMLElement}
 */
function linkToCopy(url, label) {
  const input = makeWith("input", { value: url, readOnly: true, ariaLabel: label, onfocus: () => input.select() });
  const copy = button("Copy", () => {
    input.select();
    // `navigator.clipboard` is missing over plain HTTP, which is how a table on a home network is reached.
    copy.textContent = document.execCommand("copy") ? "Copied" : "Copy by hand";
  });
  return make("div.link.entry", input, copy);
}
