// The parts of a form.

import { make, makeWith } from "./dom.js";
import { oneAtATime } from "./notice.js";

/** @import { Child } from "./dom.js" */

/**
 * A form that is sent once at a time, and shows why it was refused.
 * @param {string} className
 * @param {() => unknown} onSubmit
 * @param {...Child} children
 * @returns {HTMLFormElement}
 */
export function form(className, onSubmit, ...children) {
  const submit = oneAtATime(onSubmit);
  const element = makeWith("form", { className }, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return element;
}

/**
 * @param {string} label
 * @returns {HTMLButtonElement}
 */
export function submitButton(label) {
  return makeWith("button", { className: "primary" }, label);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @returns {HTMLElement}
 */
export function field(label, control) {
  return make("label.field", make("span", label), control);
}

/**
 * It has no `maxLength`, which would cut a flag in half. The table counts whole characters.
 * @param {string} value
 * @param {string} name
 * @returns {HTMLInputElement}
 */
export function nameInput(value, name = "name") {
  return makeWith("input", { name, value, dir: "auto", autocomplete: "off", autocapitalize: "words" });
}

/**
 * @param {string} name
 * @param {{value: string, text: string}[]} options
 * @param {string} chosen
 * @returns {HTMLSelectElement}
 */
export function menu(name, options, chosen) {
  const elements = options.map(({ value, text }) => new Option(text, value, false, value === chosen));
  return makeWith("select", { name }, ...elements);
}

/**
 * @param {number} seat The one that is chosen at first.
 * @returns {HTMLSelectElement}
 */
export function seatMenu(seat) {
  const places = ["First", "Second", "Third", "Last"];
  const options = places.map((place, index) => ({ value: `${index}`, text: place }));
  return menu("seat", options, `${seat}`);
}
