// Where the start-up shortcuts are kept: in the cache of their build, so that they go when it goes.

/**
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 * @typedef {{stdlib: Bytes, packages: Bytes, snapshot?: Bytes}} Shortcuts
 */

const BUILD_URL = new URL("../../", import.meta.url).href;
const urlOf = (/** @type {string} */ name) => `${BUILD_URL}shortcuts/${name}`;
const openCache = () => caches.open(`wellplayed ${BUILD_URL}`);

export const STDLIB_URL = urlOf("stdlib");

/** @param {Bytes} bytes */
async function digest(bytes) {
  return new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)).join();
}

/**
 * The index is written last and holds every digest, so a set is used whole or not at all.
 * @param {Shortcuts} shortcuts
 */
export async function writeShortcuts(shortcuts) {
  const cache = await openCache();
  /** @type {Record<string, string>} */
  const index = {};
  for (const [name, bytes] of Object.entries(shortcuts)) {
    await cache.put(urlOf(name), new Response(bytes));
    index[name] = await digest(bytes);
  }
  await cache.put(urlOf("index"), new Response(JSON.stringify(index)));
}

/** @returns {Promise<Shortcuts>} Rejects if any part is missing or damaged. */
export async function readShortcuts() {
  const cache = await openCache();
  const read = async (/** @type {string} */ name) => {
    const response = await cache.match(urlOf(name));
    if (!response) throw new Error(`The ${name} shortcut is missing`);
    return response;
  };
  const index = await (await read("index")).json();
  const parts = Object.entries(index).map(async ([name, expected]) => {
    const bytes = new Uint8Array(await (await read(name)).arrayBuffer());
    if ((await digest(bytes)) !== expected) throw new Error(`The ${name} shortcut is damaged`);
    return [name, bytes];
  });
  return Object.fromEntries(await Promise.all(parts));
}

export async function haveShortcuts() {
  return Boolean(await (await openCache()).match(urlOf("index")));
}

/**
 * The files of a zip that shortcuts.py wrote, which is not compressed.
 * @param {Bytes} zip
 * @returns {Generator<[string, Bytes]>}
 */
export function* unzip(zip) {
  const FILE_HEADER = 0x04034b50;
  const view = new DataView(zip.buffer, zip.byteOffset);
  for (let at = 0; view.getUint32(at, true) === FILE_HEADER; ) {
    const nameEnd = at + 30 + view.getUint16(at + 26, true);
    const start = nameEnd + view.getUint16(at + 28, true);
    const end = start + view.getUint32(at + 18, true);
    yield [new TextDecoder().decode(zip.subarray(at + 30, nameEnd)), zip.subarray(start, end)];
    at = end;
  }
}
