// The two ways to start Python: from the shipped files, or from shortcuts made on this device.

import { unzip } from "./formats.js";
import { STDLIB_URL } from "./shortcuts.js";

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
  // Left to itself, Pyodide would ask for its large script only after its small one has run.
  const scripts = ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => import(indexURL + name));
  const [{ loadPyodide }, { default: instantiate }] = await Promise.all(scripts);
  /** @param {{INITIAL_MEMORY?: number}} settings */
  async function createPyodideModule(settings) {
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
    // Pyodide runs nothing until this settles, and so never runs a damaged shortcut.
    fsInit: (files, { sitePackages }) =>
      new Promise((resolve) => {
        packages.then((zip) => resolve(unpack(zip, files, sitePackages))).catch(() => {});
      }),
  });
  return (await Promise.all([booting, packages]))[0];
}

/**
 * A snapshot holds memory alone, so the files are put back at every start.
 * @param {import("./formats.js").Bytes} zip
 * @param {Pyodide["FS"]} files
 * @param {string} root
 */
function unpack(zip, files, root) {
  const folders = new Set();
  for (const [name, content] of unzip(zip)) {
    const path = `${root}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) files.mkdirTree(folder);
    folders.add(folder);
    files.writeFile(path, content);
  }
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
