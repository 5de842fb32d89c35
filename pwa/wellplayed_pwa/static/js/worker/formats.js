// How the start-up shortcuts are laid out in bytes.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

const PAGE = 0x4000;
const ZIP_FILE_HEADER = 0x04034b50;

/**
 * The files of a zip that shortcuts.py wrote, which is not compressed.
 * @param {Bytes} zip
 * @returns {Generator<[string, Bytes]>}
 */
export function* unzip(zip) {
  const view = new DataView(zip.buffer, zip.byteOffset);
  for (let at = 0; view.getUint32(at, true) === ZIP_FILE_HEADER; ) {
    const nameEnd = at + 30 + view.getUint16(at + 26, true);
    const start = nameEnd + view.getUint16(at + 28, true);
    const end = start + view.getUint32(at + 18, true);
    yield [new TextDecoder().decode(zip.subarray(at + 30, nameEnd)), zip.subarray(start, end)];
    at = end;
  }
}

/**
 * Much of a snapshot is empty. This keeps a flag for each page, and then the pages in use.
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
