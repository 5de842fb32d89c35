// The worker that runs the app. Its first message says how to start; each later one is a request.

import { addWheels, bootFast, bootSlow, prepare } from "./boot.js";
import { watchDownloads } from "./downloads.js";
import { readBootCache } from "./boot-cache.js";
import { store } from "./store.js";

/** @type {(request: string, files: ReturnType<typeof upload>[]) => Promise<string>} */
let answer;
/** @type {(message: string) => string} */
let step;
let queue = Promise.resolve();

/**
 * Python reads as much of a file as it wants, a piece at a time.
 * @param {string} field
 * @param {File} file
 */
function upload(field, file) {
  /** @type {(start: number, end: number) => ArrayBuffer} */
  const read = (start, end) => new FileReaderSync().readAsArrayBuffer(file.slice(start, end));
  return { field, name: file.name, size: file.size, read };
}

/** @param {number} [progress] */
function alive(progress) {
  postMessage({ type: "alive", progress });
}

/** @param {unknown} error */
function fail(error) {
  postMessage({ type: "failed", reason: String(error) });
}

/** @param {import("./boot.js").Start & {bootCache: boolean, cached: boolean}} options */
async function start({ wheels, touchPoints, bootCache, cached }) {
  prepare(touchPoints);
  store.get("").catch(() => {}); // Opens the database while Python starts.
  const stopWatching = cached ? undefined : watchDownloads(wheels.bytes, alive, fail);
  const fast = bootCache && (await readBootCache());
  const pyodide = fast ? await bootFast(fast) : await bootSlow(wheels, alive);
  stopWatching?.();
  /** @param {string} name */
  const load = (name) => addWheels(pyodide, wheels.onDemand[name]).then(() => alive());
  /** @param {string} effect */
  const post = (effect) => postMessage({ type: "effect", effect: JSON.parse(effect) });
  [answer, step] = pyodide.pyimport("wellplayed_pwa.browser").connect(store, load, post);
  postMessage({ type: "ready", slow: !fast });
}

/** @param {Omit<import("../python.js").Ask, "scene">} request */
async function handle({ fields, ...request }) {
  const files = fields.flatMap(([field, file]) =>
    typeof file === "string" || !file.name ? [] : [upload(field, file)],
  );
  const form = Object.fromEntries(fields.filter(([, value]) => typeof value === "string"));
  const json = await answer(JSON.stringify({ ...request, form }), files);
  postMessage({ type: "answer", answer: JSON.parse(json) });
}

// This is how a crash of the interpreter shows: the request in hand never settles.
self.onunhandledrejection = ({ reason }) => fail(reason);

self.onmessage = ({ data }) => {
  if (data.step) return postMessage({ type: "step", reply: JSON.parse(step(data.step)) });
  // After a failure the queue stays rejected, so the requests behind it are left for the next worker.
  queue = queue.then(() => ("wheels" in data ? start(data) : handle(data)));
  queue.catch(fail);
};
