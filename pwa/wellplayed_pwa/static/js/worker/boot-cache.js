// The boot cache is a snapshot of Python's memory, followed by a zip of its packages. It is kept in
// the cache of its build, so that it goes when the build goes.

/**
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 * @typedef {object} BootCache Handed over while still being read, so that Pyodide can load meanwhile.
 * @property {Bytes} header Pyodide's own account of the snapshot.
 * @property {number} length Of the memory.
 * @property {(memory: Bytes) => Promise<Bytes>} restore Fills the memory, and gives the zip.
 */

const BUILD_URL = new URL("../../", import.meta.url).href;
const SNAPSHOT = `${BUILD_URL}boot-cache/snapshot`;
const TRIES = `${BUILD_URL}boot-cache/tries`;
const openCache = () => caches.open(`wellplayed ${BUILD_URL}`);
/** A third of memory is unused. A page this large that is empty is so in a new interpreter too. */
const PAGE = 0x40000;
const MAX_TRIES = 3;

/** @type {(memory: Bytes) => Bytes[]} */
const pagesOf = (memory) =>
  Array.from({ length: memory.length / PAGE }, (_, at) =>
    memory.subarray(at * PAGE, (at + 1) * PAGE),
  );

/**
 * FNV-1a over words, which finds damage in place. `crypto.subtle` would first copy all 25 MB.
 * @param {ArrayBuffer} buffer
 */
function digest(buffer) {
  const words = new Int32Array(buffer, 0, buffer.byteLength >> 2);
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < words.length; at++) hash = Math.imul(hash ^ words[at], 0x01000193);
  return hash;
}

const triesSoFar = async () =>
  Number((await (await (await openCache()).match(TRIES))?.text()) ?? 0);

/** Taking a snapshot doubles Python's memory for a moment. If that ends the page, stop trying. */
export const hasGivenUp = async () => (await triesSoFar()) >= MAX_TRIES;

/**
 * @param {BlobPart} zip
 * @param {() => {header: Bytes, memory: Bytes}} takeSnapshot
 */
export async function writeBootCache(zip, takeSnapshot) {
  const cache = await openCache();
  await cache.put(TRIES, new Response(String((await triesSoFar()) + 1)));
  const { header, memory } = takeSnapshot();
  const used = pagesOf(memory).map((page) => page.some(Boolean));
  const body = new Blob([...pagesOf(memory).filter((_, at) => used[at]), zip]);
  const index = { header: [...header], used, hash: digest(await body.arrayBuffer()) };
  await cache.delete(TRIES);
  await cache.put(SNAPSHOT, new Response(body, { headers: { Index: JSON.stringify(index) } }));
}

/** @returns {Promise<BootCache | undefined>} Nothing if it has not been built. */
export async function readBootCache() {
  const response = await (await openCache()).match(SNAPSHOT);
  if (!response) return;
  const { header, used, hash } = JSON.parse(response.headers.get("Index") ?? "");
  const reading = response.arrayBuffer();
  return {
    header: Uint8Array.from(header),
    length: used.length * PAGE,
    async restore(memory) {
      const bytes = new Uint8Array(await reading);
      if (digest(bytes.buffer) !== hash) throw new Error("The boot cache is damaged");
      const [places, pages] = [pagesOf(memory).filter((_, at) => used[at]), pagesOf(bytes)];
      for (const [at, place] of places.entries()) place.set(pages[at]);
      const zip = bytes.slice(places.length * PAGE);
      // This worker makes too little garbage ever to be collected, so the page is left to drop it.
      postMessage({ type: "litter", bytes }, { transfer: [bytes.buffer] });
      return zip;
    },
  };
}
