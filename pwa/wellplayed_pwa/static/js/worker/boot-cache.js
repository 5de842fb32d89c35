// The boot cache is kept in the cache of its build, so that it goes when the build goes.

import { expand, compact } from "./compact.js";

/**
 * @typedef {import("./compact.js").Bytes} Bytes
 * @typedef {object} Snapshot
 * @property {Bytes} header Pyodide's own account of it.
 * @property {number} length
 * @property {(memory: Bytes) => Promise<void>} copyInto Works once.
 * @typedef {object} BootCache Handed over while still being read, so that Pyodide can load meanwhile.
 * @property {Snapshot | undefined} snapshot
 * @property {Promise<Bytes>} packages Rejects if any part is missing or damaged.
 * @property {boolean} unfinished Whether to try again for a snapshot.
 */

const BUILD_URL = new URL("../../", import.meta.url).href;
const urlOf = (/** @type {string} */ name) => `${BUILD_URL}boot-cache/${name}`;
const openCache = () => caches.open(`wellplayed ${BUILD_URL}`);

/** @param {Cache} cache */
const readIndex = async (cache) => (await cache.match(urlOf("index")))?.json();
/** Closing the app can cut a snapshot short. But if taking one is what stops the app, give up. */
const SNAPSHOT_TRIES = 3;

export const STDLIB_URL = urlOf("stdlib");

/**
 * FNV-1a over words, which finds damage in place. `crypto.subtle` would first copy all 25 MB.
 * @param {Bytes} bytes The whole of their buffer.
 */
function digest(bytes) {
  const words = new Int32Array(bytes.buffer, 0, bytes.length >> 2);
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < words.length; at++) hash = Math.imul(hash ^ words[at], 0x01000193);
  return [hash, bytes.length, ...bytes.subarray(words.byteLength)].join();
}

/**
 * The index is written last and holds every digest, so a set is used whole or not at all.
 * @param {{stdlib: Bytes, packages: Bytes}} zips
 * @param {{header: Bytes, memory: Bytes}} [taken] A snapshot.
 */
export async function writeBootCache(zips, taken) {
  const cache = await openCache();
  const compacted = taken && (await compact(taken.memory));
  const parts = compacted ? { ...zips, snapshot: compacted.bytes } : zips;
  /** @type {Record<string, string>} */
  const digests = {};
  for (const [name, bytes] of Object.entries(parts)) {
    await cache.put(urlOf(name), new Response(bytes));
    digests[name] = digest(bytes);
  }
  const earlier = await readIndex(cache).catch(() => undefined);
  const tries = taken ? 0 : (earlier?.tries ?? 0) + 1;
  const memory = taken && {
    header: [...taken.header],
    length: taken.memory.length,
    used: compacted?.used,
  };
  await cache.put(urlOf("index"), new Response(JSON.stringify({ digests, memory, tries })));
}

/** @returns {Promise<BootCache | undefined>} Nothing if it has not been built. */
export async function readBootCache() {
  const cache = await openCache();
  const index = await readIndex(cache);
  if (!index) return;
  const { digests, memory, tries } = index;

  /** @param {string} name */
  async function read(name) {
    const response = await cache.match(urlOf(name));
    if (!response) throw new Error(`The boot cache's ${name} is missing`);
    const bytes = new Uint8Array(await response.arrayBuffer());
    if (digest(bytes) !== digests[name]) throw new Error(`The boot cache's ${name} is damaged`);
    return bytes;
  }

  const pages = memory && read("snapshot");
  /** @type {Snapshot | undefined} */
  const snapshot = memory && {
    header: Uint8Array.from(memory.header),
    length: memory.length,
    async copyInto(/** @type {Bytes} */ heap) {
      const bytes = await pages;
      expand({ used: memory.used, bytes }, heap);
      // This worker makes too little garbage ever to be collected, so the page is left to drop it.
      postMessage({ type: "litter", bytes }, { transfer: [bytes.buffer] });
    },
  };
  const all = Promise.all([read("packages"), read("stdlib"), pages]);
  const unfinished = !snapshot && tries < SNAPSHOT_TRIES;
  return { snapshot, packages: all.then(([packages]) => packages), unfinished };
}
