// The two ways to start Python: from the shipped files, or from shortcuts made on this device.

import { STDLIB_URL } from "./shortcuts.js";

/**
 * @typedef {import("pyodide").PyodideAPI} Pyodide
 * @typedef {{installer: string, core: string[], onDemand: Record<string, string[]>, bytes: number}} Wheels
 * @typedef {{wheels: Wheels, touchPoints: number}} Start
 */

/** @param {string} path */
const inBuild = (path) => new URL(`../../${path}`, import.meta.url).href;

const indexURL = inBuild("vendor/pyodide/");
const PACKAGES_ZIP = "/lib/packages.zip";

/**
 * Call this before either way of starting.
 * @param {number} touchPoints
 */
export function prepare(touchPoints) {
  // As its scripts load, Pyodide avoids a crash on iOS by looking at `navigator`. An iPad calls
  // itself a Mac, and the touch points that give it away are hidden from workers.
  Object.defineProperty(navigator, "maxTouchPoints", { value: touchPoints });
  // Left to itself, Pyodide would ask for its large script only after its small one has run.
  for (const script of ["pyodide.mjs", "pyodide.asm.mjs"]) {
    import(indexURL + script).catch(() => {});
  }
}

/**
 * @param {import("pyodide").PyodideConfig & {_makeSnapshot?: boolean, _loadSnapshot?: unknown}} [options]
 * @returns {Promise<Pyodide>}
 */
export async function bootBare(options = {}) {
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  /** @param {{INITIAL_MEMORY?: number}} settings */
  async function createPyodideModule(settings) {
    const { default: instantiate } = await import(`${indexURL}pyodide.asm.mjs`);
    const module = await instantiate(settings);
    // Pyodide asks for room for a snapshot here, but its WebAssembly always starts at 30 MiB.
    const needed = settings.INITIAL_MEMORY ?? 0;
    if (needed > module.HEAP8.length) module.growMemory(needed);
    return module;
  }
  return loadPyodide({ indexURL, createPyodideModule, ...options });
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
 * @param {import("./shortcuts.js").Shortcuts} shortcuts
 * @param {{_makeSnapshot?: boolean}} [options]
 */
export async function bootFast({ packages, snapshot }, options) {
  const booting = bootBare({
    ...options,
    stdLibURL: STDLIB_URL,
    _loadSnapshot: snapshot,
    env: { PYTHONPATH: PACKAGES_ZIP },
    // A snapshot holds memory alone, so the file is put back at every start. Pyodide runs nothing
    // until this settles, and so never runs a damaged shortcut.
    fsInit: (files) =>
      new Promise((resolve) => {
        packages.then((zip) => resolve(files.writeFile(PACKAGES_ZIP, zip))).catch(() => {});
      }),
  });
  return (await Promise.all([booting, packages]))[0];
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
