// What each screen is given.

/**
 * @typedef {object} Visit One stay on one screen. The next gets new elements, so a late reply cannot draw on it.
 * @property {HTMLElement} root Where the screen draws.
 * @property {HTMLElement} actions Its buttons in the header.
 * @property {URLSearchParams} address
 * @property {AbortSignal} signal Aborts when the person goes elsewhere.
 */

export {};
