// A third of Python's memory is unused stack and heap: not worth storing, reading or touching.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/** Large enough that a page left out is empty in a new interpreter too. */
const PAGE = 0x40000;

/**
 * A flag for each page, and the pages in use.
 * @param {Bytes} memory
 */
export async function compact(memory) {
  const pages = pagesOf(memory);
  const used = pages.map((page) => page.some(Boolean));
  const kept = new Blob(pages.filter((_, index) => used[index]));
  return { used, bytes: new Uint8Array(await kept.arrayBuffer()) };
}

/**
 * @param {Awaited<ReturnType<typeof compact>>} compacted
 * @param {Bytes} memory A new interpreter's, at least as long as the original.
 */
export function expand({ used, bytes }, memory) {
  const places = pagesOf(memory).filter((_, index) => used[index]);
  for (const [index, page] of pagesOf(bytes).entries()) places[index].set(page);
}

/** @param {Bytes} memory */
function pagesOf(memory) {
  const length = Math.ceil(memory.length / PAGE);
  return Array.from({ length }, (_, index) => memory.subarray(index * PAGE, (index + 1) * PAGE));
}
