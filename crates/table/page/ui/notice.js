// Work that may fail, and how the person is told why.

import { Refusal } from "../refusal.js";
import { button, make, makeWith } from "./dom.js";
import { capitalised } from "./words.js";

const SHOWN_MS = 8000;

const banner = makeWith("p", { id: "error", role: "alert" });
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/**
 * @param {unknown} error
 * @returns {string}
 */
export function messageOf(error) {
  return capitalised(error instanceof Error ? error.message : `${error}`);
}

/**
 * Shows it above everything else, without moving anything.
 * @param {unknown} error
 */
export function showError(error) {
  clearError();
  banner.textContent = messageOf(error);
  // Nothing outside an open window can be above it.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(banner);
  timer = setTimeout(clearError, SHOWN_MS);
}

export function clearError() {
  clearTimeout(timer);
  banner.remove();
}

/**
 * Runs `work`, and shows why it failed if it does.
 * @param {() => unknown} work
 * @returns {Promise<void>}
 */
export async function attempt(work) {
  clearError();
  try {
    await work();
  } catch (error) {
    showError(error);
  }
}

/**
 * A handler that attempts `work`, and ignores further calls until that is done.
 * @param {() => unknown} work
 * @returns {() => Promise<void>}
 */
export function oneAtATime(work) {
  let isRunning = false;
  return async () => {
    if (isRunning) return;
    isRunning = true;
    await attempt(work);
    isRunning = false;
  };
}

/**
 * A place that fills itself in, with the answer or with why there is none. As each answer has its own, a slow one
 * cannot overwrite a later one.
 * @param {string} meanwhile
 * @param {() => Promise<HTMLElement>} answer
 * @returns {HTMLElement}
 */
export function whenReady(meanwhile, answer) {
  const place = make("div");
  const fillIn = () => {
    place.replaceChildren(make("p", meanwhile));
    answer().then(
      (element) => place.replaceChildren(element),
      (error) => place.replaceChildren(failure(error, fillIn)),
    );
  };
  fillIn();
  return place;
}

/**
 * Why some work failed, with a way to try again if that could help.
 * @param {unknown} error
 * @param {() => void} retry
 * @returns {HTMLElement}
 */
export function failure(error, retry) {
  const mayPass = error instanceof Refusal && error.mayPass;
  return make("p.warning", `${messageOf(error)} `, mayPass && button("Try again", retry));
}
