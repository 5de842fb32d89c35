// The two ways to start Python: from the shipped files, or from the boot cache made on this device.

import { STDLIB_URL } from "./boot-cache.js";

/**
 * @typedef {import("pyodide").PyodideAPI} Pyodide
 * @typedef {{installer: string, core: string[], onDemand: Record<string, string[]>, bytes: number}} Wheels
 * @typedef {{wheels: Wheels, touchPoints: number}} Start
 */

/** @param {string} path */
const inBuild = (path) => new URL(`../../${path}`, import.meta.url).href;

const indexURL = inBuild("vendor/pyodide/");
const PACKAGES_ZIP = "/lib/packages.zip";
/** @type {{}} Emscripten keeps the array as the file, and not a copy of it. */
const OWN = { canOwn: true };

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

/** @param {import("pyodide").PyodideConfig & {_makeSnapshot?: boolean, _loadSnapshot?: unknown}} [options] */
export async function bootBare(options = {}) {
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  return /** @type {Promise<Pyodide>} */ (loadPyodide({ indexURL, ...options }));
}

/**
 * @param {Wheels} wheels
 * @param {() => void} [onStep]
 */
export async function bootSlow(wheels, onStep) {
  const pyodide = await bootBare();
  onStep?.();
  await addWheels(pyodide, [wheels.installer]);
  const files = wheels.core.map(async (path) => {
    const file = `/tmp/${path.match(/[^/]+\.whl/)}`;
    pyodide.FS.writeFile(file, new Uint8Array(await fetchWheel(path)), OWN);
    return `emfs:${file}`;
  });
  // Every wheel is listed, or micropip would look for dependencies on another origin.
  const { install } = pyodide.pyimport("micropip");
  await install.callKwargs(pyodide.toPy(await Promise.all(files)), { deps: false });
  onStep?.();
  pyodide.pyimport("wellplayed_pwa.browser");
  return pyodide;
}

/**
 * @param {import("./boot-cache.js").BootCache} bootCache
 * @param {{_makeSnapshot?: boolean}} [options]
 */
export async function bootFast({ packages, snapshot }, options) {
  const booting = bootBare({
    ...options,
    stdLibURL: STDLIB_URL,
    ...(snapshot && restoring(snapshot)),
    env: { PYTHONPATH: PACKAGES_ZIP },
    // A snapshot holds memory alone, so the file is put back at every start. Pyodide runs nothing
    // until this settles, and so never runs a damaged boot cache.
    fsInit: (files) =>
      new Promise((resolve) => {
        packages.then((zip) => resolve(files.writeFile(PACKAGES_ZIP, zip, OWN))).catch(() => {});
      }),
  });
  return (await Promise.all([booting, packages]))[0];
}

/**
 * Pyodide would copy a whole snapshot and keep both for good, so it is given only the header.
 * @param {import("./boot-cache.js").Snapshot} snapshot
 */
function restoring({ header, length, copyInto }) {
  /** @param {object} settings */
  async function createPyodideModule(settings) {
    const { default: instantiate } = await import(`${indexURL}pyodide.asm.mjs`);
    const module = await instantiate(settings);
    if (length > module.HEAP8.length) module.growMemory(length);
    await copyInto(module.HEAPU8);
    return module;
  }
  return { _loadSnapshot: header, createPyodideModule };
}

/**
 * @param {Pyodide} pyodide
 * @param {string[]} paths
 */
export async function addWheels(pyodide, paths) {
  for (const path of paths) {
    const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
    pyodide.unpackArchive(await fetchWheel(path), "wheel", { extractDir });
  }
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
}

/** @param {string} path */
async function fetchWheel(path) {
  const { ok, status, body } = await fetch(inBuild(path));
  if (!ok) throw new Error(`${path} answered ${status}`);
  const packed = path.endsWith(".zlib");
  return new Response(
    packed ? body?.pipeThrough(new DecompressionStream("deflate")) : body,
  ).arrayBuffer();
}
