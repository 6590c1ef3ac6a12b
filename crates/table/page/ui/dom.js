// Builds elements from text nodes alone, so that no name or chat can become markup.

/** @typedef {Node | string | null | false} Child Null and false stand for nothing. */

/** A letter of a script that is read from right to left, and some words in one. */
const LETTER = "[\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc]";
const RIGHT_TO_LEFT = new RegExp(`${LETTER}(?:[ \\p{Join_Control}]?${LETTER})*`, "gu");

/**
 * @param {string} id One of the ids in index.html.
 * @returns {HTMLElement}
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag A tag name, with any classes after dots.
 * @param {...Child} children
 * @returns {HTMLElement}
 */
export function make(tag, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  element.append(...nodesOf(children));
  return element;
}

/**
 * Like `make`, for an element that needs properties set.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function makeWith(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...nodesOf(children));
  return element;
}

/**
 * Text that a person typed, by itself. It runs in its own direction.
 * @param {string} text
 * @param {string} [className]
 * @returns {HTMLElement}
 */
export function typed(text, className = "") {
  return makeWith("bdi", { className, textContent: text });
}

/**
 * @param {Child} label
 * @param {() => void} onPress
 * @param {Partial<HTMLButtonElement>} [properties]
 * @returns {HTMLButtonElement}
 */
export function button(label, onPress, properties = {}) {
  return makeWith("button", { type: "button", onclick: () => onPress(), ...properties }, label);
}

/**
 * A large link, with one or more lines under its title.
 * @param {{href: string, title: string, about: string | string[], className?: string}} words
 * @returns {HTMLElement}
 */
export function door({ href, title, about, className = "door" }) {
  return makeWith("a", { href, className }, make("b", title), ...[about].flat().map((line) => make("span", line)));
}

/**
 * @param {string[]} titles
 * @param {Child[][]} rows
 * @returns {HTMLElement}
 */
export function grid(titles, rows) {
  const row = (/** @type {string} */ tag, /** @type {Child[]} */ cells) => make("tr", ...cells.map((cell) => make(tag, cell)));
  return make("table", row("th", titles), ...rows.map((cells) => row("td", cells)));
}

/**
 * @param {string} game A line of JSON.
 * @returns {HTMLAnchorElement}
 */
export function downloadLink(game) {
  const href = `data:application/jsonl,${encodeURIComponent(`${game}\n`)}`;
  return makeWith("a", { href, download: "zugzwang-game.jsonl", className: "button" }, "Download the record");
}

/**
 * Gives `parent` these children, but leaves in place each one that looks the same as before. A redraw then does not
 * restart an animation, or take a button from under a finger. So a handler must not hold on to anything that may
 * change while its element looks the same.
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const hadFocus = parent.contains(focused);

  const nodes = nodesOf(children);
  const before = [...parent.childNodes];
  for (const [index, node] of nodes.entries()) {
    if (index >= before.length) parent.append(node);
    else if (!before[index].isEqualNode(node)) before[index].replaceWith(node);
  }
  for (const surplus of before.slice(nodes.length)) surplus.remove();

  if (hadFocus && focused instanceof HTMLButtonElement && !focused.isConnected) {
    const buttons = [...parent.querySelectorAll("button")];
    buttons.find((each) => identity(each) === identity(focused))?.focus();
  }
}

/**
 * Moves the focus to `element` if it is nowhere, as after the button that had it went away.
 * @param {HTMLElement | null} element
 */
export function offerFocus(element) {
  const focused = document.activeElement;
  const isLost = !focused || focused.matches("body, main, :disabled") || focused.closest("[hidden]") !== null;
  if (isLost) element?.focus({ preventScroll: true });
}

/**
 * What a button is known by from one redraw to the next.
 * @param {HTMLButtonElement} element
 * @returns {string | null}
 */
function identity(element) {
  return element.value || element.textContent;
}

/**
 * @param {Child[]} children
 * @returns {Node[]}
 */
function nodesOf(children) {
  const nodes = [];
  for (const child of children) {
    if (!child) continue;
    // Without the mark, the numbers and commas after an Arabic name would be drawn before it.
    nodes.push(typeof child === "string" ? document.createTextNode(child.replace(RIGHT_TO_LEFT, "$&\u200e")) : child);
  }
  return nodes;
}
