// The strip outside #app that speaks while Python cannot: progress, and failure to start.

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const status = byId("boot");
const bar = /** @type {HTMLProgressElement} */ (byId("boot-bar"));

/** @param {"starting" | "busy" | "working" | "idle" | "failed"} state */
export function showState(state) {
  if (status.dataset.state !== state) status.dataset.state = state;
}

/** @param {number} share From 0 to 1. Once a download is whole, Python is starting. */
export function showProgress(share, task = "Downloading") {
  const starting = task === "Downloading" && share >= 1;
  if (starting) bar.removeAttribute("value");
  else bar.value = share;
  byId("boot-text").textContent = starting ? "Starting" : `${task}, ${Math.floor(share * 100)}%`;
}

/** @param {"start" | "crash" | "browser"} cause */
export function showFailure(cause) {
  for (const reason of status.querySelectorAll("[data-cause]")) {
    reason.toggleAttribute("hidden", reason.getAttribute("data-cause") !== cause);
  }
  showState("failed");
}
