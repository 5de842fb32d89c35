// Tells Python whether the app is ready offline and whether a new build waits, and switches to it.

import { onEffect, report } from "./bridge.js";
import { askHost, BUILD } from "./host.js";
import { firstAttempt, isCached, missingFiles, precache, workers } from "./precache.js";

/** @param {ReturnType<typeof precache>} attempt */
async function reportReadiness(attempt) {
  report({ offline: "loading" });
  const outcome = await attempt;
  if (outcome === "ready") await checkFiles();
  else report({ offline: outcome });
}

async function checkFiles() {
  let missing = await missingFiles();
  if (missing) {
    report({ offline: "loading" });
    missing = await missingFiles("repair");
  }
  report({ offline: missing ? "failed" : "ready" });
}

/** @param {ServiceWorkerRegistration} registration */
function watchForBuilds(registration) {
  const check = () => {
    if (registration.active && registration.waiting) report({ update: true });
  };
  const watch = () => registration.installing?.addEventListener("statechange", check);
  registration.addEventListener("updatefound", watch);
  watch();
  check();
}

/** Asking the host first spares a phone with no signal the browser's failed-update error. */
async function lookForNews() {
  if (document.hidden || !isCached()) return;
  const { build, rooms, voice_model } = await askHost({ fresh: true });
  report({ rooms, voice_model });
  if (build !== BUILD) await (await workers?.ready)?.update().catch(() => {});
}

async function switchBuild() {
  const waiting = (await workers?.getRegistration())?.waiting;
  if (!waiting) return location.reload();
  workers?.addEventListener("controllerchange", () => location.reload());
  waiting.postMessage("switch");
}

report({ update: false });
reportReadiness(firstAttempt);
onEffect("retry_offline", () => reportReadiness(precache()));
onEffect("update", switchBuild);
onEffect("look_for_update", lookForNews);

let controlled = isCached();
workers?.addEventListener("controllerchange", () => {
  // Another tab has switched. This one keeps its own build until its player says so too.
  if (controlled) report({ update: true });
  controlled = true;
});
workers?.ready.then(watchForBuilds);
for (const check of [lookForNews, () => document.hidden || !isCached() || checkFiles()]) {
  document.addEventListener("visibilitychange", check);
  addEventListener("online", check);
}
lookForNews();
