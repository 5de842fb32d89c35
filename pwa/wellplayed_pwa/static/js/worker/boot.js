// The two ways to start Python: from the shipped files, or from the boot cache made on this device.

/**
 * @typedef {import("pyodide").PyodideAPI} Pyodide
 * @typedef {{installer: string, libraries: string[], own: string[], onDemand: Record<string, string[]>, bytes: number}} Wheels
 * @typedef {{wheels: Wheels, touchPoints: number}} Start
 */

/** @param {string} path */
const inBuild = (path) => new URL(`../../${path}`, import.meta.url).href;

const indexURL = inBuild("vendor/pyodide/");
/** Every installed package. A snapshot holds no files, so it imports from this one. */
export const PACKAGES_ZIP = "/lib/packages.zip";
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

/** @param {object} [options] */
export async function bootBare(options = {}) {
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  return /** @type {Promise<Pyodide>} */ (loadPyodide({ indexURL, ...options }));
}

/**
 * @param {Wheels} wheels
 * @param {() => void} onStep
 */
export async function bootSlow(wheels, onStep) {
  const pyodide = await bootBare();
  onStep();
  await addWheels(pyodide, [wheels.installer, ...wheels.libraries]);
  const files = wheels.own.map(async (path) => {
    const file = `/tmp/${path.match(/[^/]+\.whl/)}`;
    pyodide.FS.writeFile(file, new Uint8Array(await fetchWheel(path)), OWN);
    return `emfs:${file}`;
  });
  const { install } = pyodide.pyimport("micropip");
  await install.callKwargs(pyodide.toPy(await Promise.all(files)), { deps: false });
  onStep();
  return pyodide;
}

/**
 * Pyodide would copy a whole snapshot and keep both for good, so it is given only the header.
 * @param {import("./boot-cache.js").BootCache} bootCache
 */
export function bootFast({ header, length, restore }) {
  /** @param {object} settings */
  async function createPyodideModule(settings) {
    const { default: instantiate } = await import(`${indexURL}pyodide.asm.mjs`);
    const module = await instantiate(settings);
    if (length > module.HEAP8.length) module.growMemory(length);
    module.FS.writeFile(PACKAGES_ZIP, await restore(module.HEAPU8), OWN);
    return module;
  }
  return bootBare({ _loadSnapshot: header, createPyodideModule });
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
