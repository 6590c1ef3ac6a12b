// Tells a browser that is too old so. It runs before the rest, in a language that any browser can read.

if (!("toSorted" in Array.prototype && "HTMLDialogElement" in window && "ariaLabel" in Element.prototype)) {
  /** @type {HTMLElement} */ (document.getElementById("too-old")).hidden = false;
}
