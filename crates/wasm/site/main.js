// The page with no server: the same screens, and a copy of its files for when there is no network.

import "../../table/page/main.js";
import { showError } from "../../table/page/ui/notice.js";

const NO_COPY = "This browser could not keep a copy of the page, so it will not open without a network.";

async function keepCopy() {
  const registration = await navigator.serviceWorker.register("offline.js");
  const worker = registration.installing;
  worker?.addEventListener("statechange", () => {
    // That is how a worker ends that could not store the files, as when the disk is full.
    if (worker.state === "redundant" && !registration.active) showError(NO_COPY);
  });
}

// A page that was opened from a file needs no copy. One over plain HTTP from another machine is allowed none.
if (location.protocol !== "file:" && navigator.serviceWorker) keepCopy().catch(() => showError(NO_COPY));
