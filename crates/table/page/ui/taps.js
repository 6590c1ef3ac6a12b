// Makes a double tap one action. Whatever changes the thing under the finger calls `settle`, and for a moment the
// page then takes no press: from a finger, a mouse, Enter or a shortcut, since all of those end in a click.

/** Longer than the gap within a double tap, and shorter than it takes to read a new screen. */
const SETTLE_MS = 400;
/** A press within so many pixels of the last is on the same spot. */
const FINGER = 16;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
/** How far down the window the last press was. */
let pressedAt = 0;
/** @type {{value: string, x: number, y: number} | undefined} The last click: its button's value, and its spot. */
let clicked;

/**
 * Whether the last press was below the middle of `element`.
 * @param {Element} element
 * @returns {boolean}
 */
export function wasPressedLow(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return pressedAt > (top + bottom) / 2;
}

/** @param {{isKeypad?: boolean}} [options] On a keypad, only a second press of the same key or spot is ignored. */
export function settle({ isKeypad = false } = {}) {
  document.body.classList.add("settling");
  document.body.classList.toggle("on-keypad", isKeypad);
  clearTimeout(timer);
  timer = setTimeout(() => document.body.classList.remove("settling"), SETTLE_MS);
}

export function guardAgainstDoubleTaps() {
  addEventListener("pointerdown", (event) => (pressedAt = event.clientY), { capture: true });
  addEventListener(
    "click",
    (event) => {
      const { classList } = document.body;
      const value = event.target instanceof Element ? (event.target.closest("button")?.value ?? "") : "";
      // A click that comes from a key has no spot.
      const spot = event.detail > 0 ? { x: event.clientX, y: event.clientY } : { x: NaN, y: NaN };
      const isSameSpot = clicked && Math.hypot(spot.x - clicked.x, spot.y - clicked.y) < FINGER;
      const isRepeat = isSameSpot || value === clicked?.value;
      if (classList.contains("settling") && (isRepeat || !classList.contains("on-keypad"))) {
        event.preventDefault();
        event.stopPropagation();
      } else {
        clicked = { value, ...spot };
      }
    },
    { capture: true },
  );
  // Enter, held down, would press whichever button gets the focus next.
  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
}
