// Where the start-up shortcuts are kept: in the cache of their build, so that they go when it goes.

import { expand, squeeze } from "./squeeze.js";

/**
 * @typedef {import("./squeeze.js").Bytes} Bytes
 * @typedef {object} Shortcuts Handed over while still being read, so that Pyodide can load meanwhile.
 * @property {Bytes | undefined} snapshot Empty until `packages` settles.
 * @property {Promise<Bytes>} packages Rejects if any shortcut is missing or damaged.
 * @property {boolean} unfinished Whether to try again for a snapshot.
 */

const BUILD_URL = new URL("../../", import.meta.url).href;
const urlOf = (/** @type {string} */ name) => `${BUILD_URL}shortcuts/${name}`;
const openCache = () => caches.open(`wellplayed ${BUILD_URL}`);

/** @param {Cache} cache */
const readIndex = async (cache) => (await cache.match(urlOf("index")))?.json();
/** Closing the app can cut a snapshot short. But if taking one is what stops the app, give up. */
const SNAPSHOT_TRIES = 3;

export const STDLIB_URL = urlOf("stdlib");

/** @param {Bytes} bytes */
async function digest(bytes) {
  return new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)).join();
}

/**
 * The index is written last and holds every digest, so a set is used whole or not at all.
 * @param {{stdlib: Bytes, packages: Bytes}} zips
 * @param {Bytes} [snapshot]
 */
export async function writeShortcuts(zips, snapshot) {
  const cache = await openCache();
  const parts = snapshot ? { ...zips, snapshot: await squeeze(snapshot) } : zips;
  /** @type {Record<string, string>} */
  const digests = {};
  for (const [name, bytes] of Object.entries(parts)) {
    await cache.put(urlOf(name), new Response(bytes));
    digests[name] = await digest(bytes);
  }
  const earlier = await readIndex(cache).catch(() => undefined);
  const tries = snapshot ? 0 : (earlier?.tries ?? 0) + 1;
  const index = JSON.stringify({ digests, memory: snapshot?.length, tries });
  await cache.put(urlOf("index"), new Response(index));
}

/** @returns {Promise<Shortcuts | undefined>} Nothing if none have been built. */
export async function readShortcuts() {
  const cache = await openCache();
  const index = await readIndex(cache);
  if (!index) return;
  const snapshot = index.memory && new Uint8Array(index.memory);

  /** @param {string} name */
  async function read(name) {
    const response = await cache.match(urlOf(name));
    if (!response) throw new Error(`The ${name} shortcut is missing`);
    const bytes = new Uint8Array(await response.arrayBuffer());
    const intact = (await digest(bytes)) === index.digests[name];
    if (!intact) throw new Error(`The ${name} shortcut is damaged`);
    return bytes;
  }

  const filled = snapshot && read("snapshot").then((bytes) => expand(bytes, snapshot));
  const all = Promise.all([read("packages"), read("stdlib"), filled]);
  const unfinished = !snapshot && index.tries < SNAPSHOT_TRIES;
  return { snapshot, packages: all.then(([packages]) => packages), unfinished };
}
