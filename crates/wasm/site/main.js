// The page with no server: the same screens, and a copy of its files for when there is no network.

import "../../table/page/main.js";

// A page that was opened from a file needs no copy. One over plain HTTP from another machine is allowed none.
if (location.protocol !== "file:") {
  navigator.serviceWorker?.register("offline.js").catch((error) => console.warn("No copy for offline play:", error));
}
