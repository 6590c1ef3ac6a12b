// The page with no server: the same screens, and a copy of its files for when there is no network.

import "../../table/page/main.js";
import { button, byId, make } from "../../table/page/ui/dom.js";
import { showError } from "../../table/page/ui/notice.js";

const NO_COPY = "This browser could not keep a copy of the page, so it will not open without a network.";

async function keepCopy() {
  const registration = await navigator.serviceWorker.register("offline.js");
  const follow = () => {
    const worker = registration.installing;
    worker?.addEventListener("statechange", () => {
      // That is how a worker ends that could not store the files, as when the disk is full.
      if (worker.state === "redundant" && !registration.active) showError(NO_COPY);
      if (worker.state === "installed" && registration.active) offerReload(registration);
    });
  };
  follow();
  registration.addEventListener("updatefound", follow);
  if (registration.waiting && registration.active) offerReload(registration);
  // A tab may stay open for weeks. With no network there is nothing to find.
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
}

/** @param {ServiceWorkerRegistration} registration */
function offerReload(registration) {
  const reload = () => {
    // Another tab may have changed over already.
    if (!registration.waiting) return location.reload();
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    registration.waiting.postMessage("take over");
  };
  document.querySelector(".update")?.remove();
  byId("screen").before(
    make("p.update.warning.row", make("span", "There is a new version."), button("Reload", reload)),
  );
}

// A page that was opened from a file needs no copy. One over plain HTTP from another machine is allowed none.
if (location.protocol !== "file:" && navigator.serviceWorker) keepCopy().catch(() => showError(NO_COPY));
