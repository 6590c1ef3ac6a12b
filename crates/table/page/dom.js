// Builds elements from text nodes alone, so that no name can become markup.

/**
 * @param {string} id
 * @returns {HTMLElement & HTMLSelectElement & HTMLDialogElement & HTMLAnchorElement & {files: FileList}}
 */
export function byId(id) {
  return /** @type {any} */ (document.getElementById(id));
}

/**
 * @param {string} tag A tag name, with any classes after dots.
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
export function make(tag, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  element.append(...children);
  return element;
}

/**
 * @param {string} rank
 * @param {string} [tag]
 * @returns {HTMLElement}
 */
export function card(rank, tag = "span") {
  const element = make(`${tag}.card${rank === "A" ? ".ace" : ""}`, rank);
  element.dataset.rank = rank;
  return element;
}
