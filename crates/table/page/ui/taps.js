// Makes a double tap one action. Whatever changes the thing under the finger calls `settle`, and for a moment the
// page then takes no press: from a finger, a mouse, Enter or a shortcut, since all of those end in a click.

/** Longer than the gap within a double tap, and shorter than it takes to read a new screen. */
const SETTLE_MS = 400;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
/** How far down the window the last press was. */
let pressedAt = 0;

/**
 * Whether the last press was below the middle of `element`.
 * @param {Element} element
 * @returns {boolean}
 */
export function wasPressedLow(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return pressedAt > (top + bottom) / 2;
}

export function settle() {
  document.body.classList.add("settling");
  clearTimeout(timer);
  timer = setTimeout(() => document.body.classList.remove("settling"), SETTLE_MS);
}

export function guardAgainstDoubleTaps() {
  addEventListener("pointerdown", (event) => (pressedAt = event.clientY), { capture: true });
  addEventListener(
    "click",
    (event) => {
      if (!document.body.classList.contains("settling")) return;
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true },
  );
  // Enter, held down, would press whichever button gets the focus next.
  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
}
