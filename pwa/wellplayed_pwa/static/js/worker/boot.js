// The two ways to start Python: from the shipped files, or from shortcuts made on this device.

import { STDLIB_URL, unzip } from "./shortcuts.js";

/**
 * @typedef {import("pyodide").PyodideAPI} Pyodide
 * @typedef {{installer: string, core: string[], onDemand: Record<string, string[]>, bytes: number}} Wheels
 * @typedef {{wheels: Wheels, touchPoints: number}} Start
 */

/** @param {string} path */
const inBuild = (path) => new URL(`../../${path}`, import.meta.url).href;

/**
 * Pyodide avoids a crash on iOS by looking at `navigator`. An iPad calls itself a Mac, and the
 * touch points that give it away are hidden from workers.
 * @param {number} touchPoints
 */
export function guardIPad(touchPoints) {
  Object.defineProperty(navigator, "maxTouchPoints", { value: touchPoints });
}

/**
 * @param {import("pyodide").PyodideConfig & {_makeSnapshot?: boolean, _loadSnapshot?: unknown}} [options]
 * @returns {Promise<Pyodide>}
 */
export async function bootBare(options = {}) {
  const indexURL = inBuild("vendor/pyodide/");
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  return loadPyodide({ indexURL, ...options });
}

/**
 * @param {Wheels} wheels
 * @param {() => void} [onStep]
 */
export async function bootSlow(wheels, onStep) {
  const pyodide = await bootBare();
  onStep?.();
  await addWheels(pyodide, [wheels.installer]);
  // Every wheel is listed, or micropip would look for dependencies on another origin.
  const { install } = pyodide.pyimport("micropip");
  await install.callKwargs(pyodide.toPy(wheels.core.map(inBuild)), { deps: false });
  onStep?.();
  pyodide.pyimport("wellplayed_pwa.browser");
  return pyodide;
}

/**
 * @param {Promise<import("./shortcuts.js").Shortcuts>} reading
 * @param {{_makeSnapshot?: boolean}} [options]
 */
export async function bootFast(reading, options) {
  const { packages, snapshot } = await reading;
  return bootBare({
    ...options,
    stdLibURL: STDLIB_URL,
    _loadSnapshot: snapshot,
    // A snapshot holds memory alone, so the files are put back at every start.
    async fsInit(files, { sitePackages }) {
      for (const [name, content] of unzip(packages)) {
        const path = `${sitePackages}/${name}`;
        files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        files.writeFile(path, content);
      }
    },
  });
}

/**
 * @param {Pyodide} pyodide
 * @param {string[]} paths
 */
export async function addWheels(pyodide, paths) {
  for (const path of paths) {
    const response = await fetch(inBuild(path));
    if (!response.ok) throw new Error(`${path} answered ${response.status}`);
    const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
    pyodide.unpackArchive(await response.arrayBuffer(), "wheel", { extractDir });
  }
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
}
