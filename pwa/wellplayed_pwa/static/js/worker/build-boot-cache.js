// A worker that makes the next start fast. It starts the app, and takes a snapshot of its memory.

import { addWheels, bootBare, PACKAGES_ZIP, prepare } from "./boot.js";
import { hasGivenUp, writeBootCache } from "./boot-cache.js";

// Pyodide takes no snapshot if micropip has run.
const START_FROM_A_ZIP = `
import shutil, site, sys
[installed] = site.getsitepackages()
sys.path.append(shutil.make_archive("${PACKAGES_ZIP}".removesuffix(".zip"), "zip", installed))
shutil.rmtree(installed)
import wellplayed_pwa.browser
wellplayed_pwa.browser.prepare_snapshot()`;

/** @param {import("./boot.js").Start} start */
async function build({ wheels, touchPoints }) {
  prepare(touchPoints);
  const pyodide = await bootBare({ _makeSnapshot: true });
  await addWheels(pyodide, [...wheels.libraries, ...wheels.own]);
  pyodide.runPython(START_FROM_A_ZIP);
  await writeBootCache(pyodide.FS.readFile(PACKAGES_ZIP), () => {
    const snapshot = /** @type {any} */ (pyodide).makeMemorySnapshot();
    const [, headerLength] = new Uint32Array(snapshot.buffer, 0, 2);
    return { header: snapshot.subarray(0, headerLength), memory: snapshot.subarray(headerLength) };
  });
}

self.onmessage = async ({ data }) => {
  try {
    // One tab at a time; a second would only repeat the work.
    await navigator.locks.request(import.meta.url, { ifAvailable: true }, async (lock) => {
      if (lock && !(await hasGivenUp())) await build(data);
    });
  } catch (error) {
    console.warn(`The boot cache was not built. ${error}`);
  }
  postMessage("finished");
};
