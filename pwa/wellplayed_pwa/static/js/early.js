// What cannot wait for the modules: the home screen shows before htmx has loaded.

if (navigator.serviceWorker?.controller) window.headStart = startPython();

// The modules wait for the first frame, so as not to compete with it. A hidden tab has none.
addEventListener("DOMContentLoaded", () => {
  if (document.hidden) loadModules();
  else requestAnimationFrame(() => setTimeout(loadModules));
  loadPictures().catch(() => {}); // They only decorate.
});

/** Into the page: Chromium would parse another copy of the file for each picture that named it. */
async function loadPictures() {
  const holder = /** @type {HTMLElement} */ (document.getElementById("pictures"));
  holder.innerHTML = await (await fetch("pictures.svg")).text();
}

function loadModules() {
  import("./main.js").catch(() =>
    document.getElementById("boot")?.setAttribute("data-state", "failed"),
  );
}

/** With its files on the device, Python starts first of all. python.js then takes it over. */
function startPython() {
  const { build, wheels = "" } = document.documentElement.dataset;
  const worker = new Worker(`${build}/js/worker/serve.js`, { type: "module" });
  /** @type {Event[]} */
  const missed = [];
  worker.onmessage = worker.onerror = (/** @type {Event} */ event) => missed.push(event);
  const touchPoints = navigator.maxTouchPoints;
  worker.postMessage({ wheels: JSON.parse(wheels), touchPoints, bootCache: true, cached: true });
  return { worker, missed };
}

// Remember a tap made meanwhile, for bridge.js to repeat.
document.addEventListener("click", ({ target }) => {
  const control = /** @type {Element} */ (target).closest("[hx-get], [hx-post]");
  if (!control || document.querySelector("[data-htmx-powered]")) return;
  document.querySelector("[data-tapped]")?.removeAttribute("data-tapped");
  control.setAttribute("data-tapped", "");
});

// Python knows the chosen theme, but the first paint cannot wait for it.
{
  let theme = "auto";
  try {
    theme = localStorage.getItem("wellplayed:theme") ?? theme;
  } catch {
    // Site data is blocked, so follow the system.
  }
  const dark =
    theme === "auto" ? matchMedia("(prefers-color-scheme: dark)").matches : theme === "dark";
  document.documentElement.dataset.theme = dark ? "dark" : "light";
}
