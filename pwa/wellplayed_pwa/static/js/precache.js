// The page's side of the service worker: gets the whole build onto the device, once.

import { BUILD } from "./host.js";
import { showProgress } from "./status.js";
import { Watchdog } from "./watchdog.js";

/** Seconds without a byte before Python is left to fetch its own files. */
const PATIENCE = 45;

/** Missing on a plain-HTTP address, and in some private windows. */
export const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);

export const isCached = () => Boolean(workers?.controller);

/** @returns {Promise<"ready" | "failed" | "unavailable">} */
export async function precache() {
  if (!workers) return "unavailable";
  if (isCached()) return "ready";
  try {
    const registration = await workers.register("sw.js");
    const worker = registration.active ?? registration.waiting ?? registration.installing;
    return worker && (await activates(worker)) ? "ready" : "failed";
  } catch (error) {
    return error instanceof DOMException ? "unavailable" : "failed";
  }
}

/**
 * @param {ServiceWorker} worker
 * @returns {Promise<boolean>}
 */
function activates(worker) {
  return new Promise((resolve) => {
    const check = () => {
      if (worker.state === "activated") resolve(true);
      if (worker.state === "redundant") resolve(false);
    };
    worker.addEventListener("statechange", check);
    check();
  });
}

/**
 * How many of the build's files are not on the device, after a "repair" has tried to fetch them.
 * @param {"count" | "repair"} task
 * @returns {Promise<number>}
 */
export async function missingFiles(task = "count") {
  const { port1, port2 } = new MessageChannel();
  (await workers?.ready)?.active?.postMessage(task, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

export const firstAttempt = precache();

/** Python waits for this, so that the largest files are downloaded once and not twice. */
export const firstDownload = new Promise((resolve) => {
  const watchdog = new Watchdog(() => finish());
  /** @param {MessageEvent} event */
  const advance = ({ data }) => {
    showProgress(data.progress);
    watchdog.allow(PATIENCE);
  };
  const finish = () => {
    watchdog.rest();
    workers?.removeEventListener("message", advance);
    resolve(undefined);
  };
  watchdog.allow(PATIENCE);
  workers?.addEventListener("message", advance);
  firstAttempt.then(finish);
});

// Held until the tab closes. It tells a newer service worker to keep this build's files.
navigator.locks
  ?.request(`wellplayed:${BUILD}`, { mode: "shared" }, () => new Promise(() => {}))
  .catch(() => {});
