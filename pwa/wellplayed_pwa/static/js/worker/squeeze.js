// Much of a memory snapshot is empty, and is not worth storing, reading or checking.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

const PAGE = 0x4000;

/**
 * A flag for each page, and then the pages in use.
 * @param {Bytes} memory
 */
export async function squeeze(memory) {
  const pages = pagesOf(memory);
  const flags = Uint8Array.from(pages, (page) => Number(page.some(Boolean)));
  const kept = pages.filter((_, index) => flags[index]);
  return new Uint8Array(await new Blob([flags, ...kept]).arrayBuffer());
}

/**
 * @param {Bytes} squeezed
 * @param {Bytes} memory Empty, and as long as the original.
 */
export function expand(squeezed, memory) {
  const pages = pagesOf(memory);
  let at = pages.length;
  for (const page of pages.filter((_, index) => squeezed[index])) {
    page.set(squeezed.subarray(at, at + page.length));
    at += page.length;
  }
  if (at !== squeezed.length) throw new Error("The snapshot is not of the stated length");
}

/** @param {Bytes} memory */
function pagesOf(memory) {
  const length = Math.ceil(memory.length / PAGE);
  return Array.from({ length }, (_, index) => memory.subarray(index * PAGE, (index + 1) * PAGE));
}
