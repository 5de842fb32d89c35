// The worker that runs the app. Its first message says how to start; each later one is a request.

import { addWheels, bootFast, bootSlow, prepare } from "./boot.js";
import { watchDownloads } from "./downloads.js";
import { readShortcuts } from "./shortcuts.js";
import { store } from "./store.js";

/** An upload is cut just past this, so that Python can refuse a huge file without holding it. */
const MAX_UPLOAD = 64 * 2 ** 20;

/** @type {(request: string, files: Upload[]) => Promise<string>} */
let answer;
let queue = Promise.resolve();

/** @typedef {{field: string, name: string, content: Uint8Array}} Upload */

/** @param {number} [progress] */
function alive(progress) {
  postMessage({ type: "alive", progress });
}

/** @param {unknown} error */
function fail(error) {
  postMessage({ type: "failed", reason: String(error) });
}

/** @param {import("./boot.js").Start & {shortcuts: boolean, cached: boolean}} options */
async function start({ wheels, touchPoints, shortcuts, cached }) {
  prepare(touchPoints);
  store.get("").catch(() => {}); // Opens the database while Python starts.
  const stopWatching = cached ? undefined : watchDownloads(wheels.bytes, alive, fail);
  const fast = shortcuts && (await readShortcuts());
  const pyodide = fast ? await bootFast(fast) : await bootSlow(wheels, alive);
  stopWatching?.();
  /** @param {string} name */
  const load = (name) => addWheels(pyodide, wheels.onDemand[name]).then(() => alive());
  answer = pyodide.pyimport("wellplayed_pwa.browser").connect(store, load);
  postMessage({ type: "ready", slow: !fast || fast.unfinished });
}

/** @param {Omit<import("../python.js").Ask, "scene">} request */
async function handle({ fields, ...request }) {
  /** @type {Upload[]} */
  const files = [];
  for (const [field, file] of fields) {
    if (typeof file === "string" || !file.name) continue;
    // A file that was moved after it was picked cannot be read, and arrives empty.
    const reading = file.slice(0, MAX_UPLOAD + 1).arrayBuffer();
    const content = new Uint8Array(await reading.catch(() => new ArrayBuffer(0)));
    files.push({ field, name: file.name, content });
  }
  const form = Object.fromEntries(fields.filter(([, value]) => typeof value === "string"));
  const json = await answer(JSON.stringify({ ...request, form }), files);
  postMessage({ type: "answer", answer: JSON.parse(json) });
}

// This is how a crash of the interpreter shows: the request in hand never settles.
self.onunhandledrejection = ({ reason }) => fail(reason);

self.onmessage = ({ data }) => {
  // After a failure the queue stays rejected, so the requests behind it are left for the next worker.
  queue = queue.then(() => ("wheels" in data ? start(data) : handle(data)));
  queue.catch(fail);
};
