// A worker that makes the next start fast: compiled zips first, then a snapshot of memory.

import { addWheels, bootBare, bootFast, prepare } from "./boot.js";
import { readBootCache, writeBootCache } from "./boot-cache.js";

/** @param {import("./boot.js").Wheels} wheels */
async function compile(wheels) {
  const pyodide = await bootBare();
  await addWheels(pyodide, wheels.core);
  pyodide.pyimport("wellplayed_pwa.browser"); // To find out which standard modules are in use.
  const compiler = pyodide.pyimport("wellplayed_pwa.precompile");
  return { stdlib: compiler.stdlib_zip().toJs(), packages: compiler.packages_zip().toJs() };
}

/** Of a second interpreter, started from the very files that every restored one will have. */
async function takeSnapshot() {
  const zips = await readBootCache();
  if (!zips) throw new Error("The cache has been cleared");
  const pyodide = await bootFast(zips, { _makeSnapshot: true });
  pyodide.runPython("import wellplayed_pwa.precompile; wellplayed_pwa.precompile.warm_up()");
  const snapshot = /** @type {any} */ (pyodide).makeMemorySnapshot();
  const [, headerLength] = new Uint32Array(snapshot.buffer, 0, 2);
  return { header: snapshot.subarray(0, headerLength), memory: snapshot.subarray(headerLength) };
}

/** @param {import("./boot.js").Start} start */
async function build({ wheels, touchPoints }) {
  prepare(touchPoints);
  const zips = await compile(wheels);
  await writeBootCache(zips);
  await writeBootCache(zips, await takeSnapshot());
}

self.onmessage = async ({ data }) => {
  try {
    // One tab at a time; a second would only repeat the work.
    await navigator.locks.request(import.meta.url, { ifAvailable: true }, async (lock) => {
      if (lock) await build(data);
    });
  } catch (error) {
    console.warn(`The boot cache was not built. ${error}`);
  }
  postMessage("finished");
};
